package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;
import java.util.Optional;

/**
 * Somebody asks the supervisor to stop the program, or a run's master to start no more instances.
 */
public final class CancelEntry extends Entry {
  static final String TYPE = "cancel";

  /** Why a run's instances cannot go on, if that is not simply a caller's wish. */
  public final Optional<Ending> reason;

  public CancelEntry() {
    this(Optional.empty());
  }

  public CancelEntry(Optional<Ending> reason) {
    this.reason = reason;
  }

  static CancelEntry read(Fields fields) {
    return new CancelEntry(fields.optional("state").map(present -> Ending.read(fields)));
  }

  @Override
  String type() {
    return TYPE;
  }

  @Override
  Fields toFields() {
    return reason.map(Ending::toFields).orElseGet(Fields::new);
  }
}
