package io.yarnapp.core.record;

import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import java.util.OptionalInt;

/** The exit codes of both command lines. */
public final class ExitCodes {
  /** In place of 0: the caller has not got all of the program's output. */
  public static final int OUTPUT_LOST = 121;

  /** The command gave up while the run may be going. */
  public static final int GAVE_UP = 122;

  public static final int LOST = 123;
  public static final int TIMED_OUT = 124;

  /** The command was refused, and nothing started. */
  public static final int REFUSED = 125;

  public static final int CANCELLED = 143;

  private ExitCodes() {}

  /** Returns the program's own code if it ended by itself, else the code for what happened. */
  public static int of(Outcome outcome) {
    return of(outcome.state(), outcome.exitCode(), outcome.attempts());
  }

  /** As {@link #of(Outcome)}, for a command that has also passed the output on, or failed to. */
  public static int withOutput(Outcome outcome, boolean passedOn) {
    int code = of(outcome);
    return code == 0 && (!passedOn || StoredOutcome.hasLostOutput(outcome)) ? OUTPUT_LOST : code;
  }

  /** As {@link #of(Outcome)}, from an outcome's parts. */
  public static int of(RunState state, OptionalInt programCode, int attempts) {
    switch (state) {
      case SUCCEEDED:
        return 0;
      case FAILED:
        // The shell keeps eight bits, and a failure must not read as 0.
        return attempts == 0 ? REFUSED : Math.max(1, programCode.orElse(1) & 0xff);
      case LOST:
        return LOST;
      case TIMED_OUT:
        return TIMED_OUT;
      case CANCELLED:
        return CANCELLED;
      default:
        return GAVE_UP;
    }
  }
}
