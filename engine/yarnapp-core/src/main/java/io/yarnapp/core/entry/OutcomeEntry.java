package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;

/** A journal's last entry. */
public final class OutcomeEntry extends Entry {
  static final String TYPE = "outcome";

  /** It counts as stopped only if every attempt is known to have. */
  public final Ending ending;

  public final boolean lastAttemptStopped;

  public OutcomeEntry(Ending ending, boolean lastAttemptStopped) {
    this.ending = ending;
    this.lastAttemptStopped = lastAttemptStopped;
  }

  static OutcomeEntry read(Fields fields) {
    Ending ending = Ending.read(fields);
    // Format 1 has no such field, but a program that gave its exit code has ended.
    boolean last =
        fields.optional("lastStopped").map(Boolean::valueOf).orElse(ending.exitCode().isPresent());
    return new OutcomeEntry(ending, ending.stopped() || last);
  }

  @Override
  String type() {
    return TYPE;
  }

  @Override
  Fields toFields() {
    return ending.toFields().put("lastStopped", lastAttemptStopped);
  }
}
