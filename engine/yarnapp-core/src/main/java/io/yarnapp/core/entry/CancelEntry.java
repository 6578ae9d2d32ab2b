package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;

/** Somebody asks the supervisor to stop the program. */
public final class CancelEntry extends Entry {
  static final String TYPE = "cancel";

  @Override
  String type() {
    return TYPE;
  }

  @Override
  Fields toFields() {
    return new Fields();
  }
}
