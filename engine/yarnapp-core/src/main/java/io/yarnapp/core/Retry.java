package io.yarnapp.core;

import java.io.IOException;

/** Repeats work that an outage has failed, with a growing pause. */
public final class Retry {
  private Retry() {}

  /** Returns the work's result, or throws the first error after which the policy gives up. */
  public static <T> T call(Ticker ticker, Work<T> work, Policy policy)
      throws IOException, InterruptedException {
    for (int failures = 0; ; ticker.backOff(++failures)) {
      try {
        return work.run(failures > 0);
      } catch (IOException e) {
        if (!policy.triesAgain(e, failures == 0)) {
          throw e;
        }
      }
    }
  }

  /** Waits out any outage, and logs each failure as that of the action. */
  public static <T> T untilDone(Ticker ticker, String action, Work<T> work)
      throws InterruptedException {
    try {
      return call(
          ticker,
          work,
          (error, first) -> {
            Log.warn("Cannot " + action + "; trying again", error);
            return true;
          });
    } catch (IOException e) {
      throw new AssertionError("That policy never gives up", e);
    }
  }

  /** One try, which is told whether an earlier one has failed and so may have had some effect. */
  @FunctionalInterface
  public interface Work<T> {
    T run(boolean again) throws IOException, InterruptedException;
  }

  /** Decides after each failure, and is told whether it is the first. */
  @FunctionalInterface
  public interface Policy {
    boolean triesAgain(IOException error, boolean first);
  }
}
