package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;

/** An attempt has ended, and the spec allows another. */
public final class AttemptEndEntry extends Entry {
  static final String TYPE = "ended";

  public final Ending ending;

  public AttemptEndEntry(Ending ending) {
    this.ending = ending;
  }

  @Override
  String type() {
    return TYPE;
  }

  @Override
  Fields toFields() {
    return ending.toFields();
  }
}
