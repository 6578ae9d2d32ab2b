package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;

/** One immutable entry of a journal. */
public abstract class Entry {
  Entry() {}

  abstract String type();

  abstract Fields toFields();
}
