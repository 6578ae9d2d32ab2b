package io.yarnapp.core.entry;

import io.yarnapp.RunState;

/** How much of what a program wrote is in the record. Later ones are worse. */
public enum OutputState {
  COMPLETE,
  /** Cut at a limit that the spec set. */
  CUT,
  /** The supervisor went away, with whatever it had yet to store. */
  UNFINISHED,
  /** Some is missing, though nobody asked for that. */
  LOST;

  public OutputState worseOf(OutputState other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** Format 1 says this only in an ending's message, and had a default limit of 256 MiB. */
  static OutputState ofFormat1(String message, RunState state) {
    if (!message.contains(". Its output is incomplete: ")) {
      return state == RunState.LOST ? UNFINISHED : COMPLETE;
    }
    return message.contains("the output limit is ") && !message.endsWith(" is 256 MiB")
        ? CUT
        : LOST;
  }
}
