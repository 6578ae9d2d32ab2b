package io.yarnapp.cli;

import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import java.util.OptionalInt;

/** The exit codes that schedulers rely on. */
final class ExitCodes {
  static final int GAVE_UP = 122;
  static final int LOST = 123;
  static final int TIMED_OUT = 124;
  static final int REFUSED = 125;
  static final int CANCELLED = 143;

  private ExitCodes() {}

  static int of(Outcome outcome) {
    return of(outcome.state(), outcome.exitCode(), outcome.attempts());
  }

  static int of(RunState state, OptionalInt programCode, int attempts) {
    switch (state) {
      case SUCCEEDED:
        return 0;
      case FAILED:
        // The shell keeps eight bits, and a failure must not read as 0.
        return attempts == 0 ? REFUSED : Math.max(1, programCode.orElse(1) & 0xff);
      case TIMED_OUT:
        return TIMED_OUT;
      case CANCELLED:
        return CANCELLED;
      case LOST:
        return LOST;
      default:
        return GAVE_UP;
    }
  }
}
