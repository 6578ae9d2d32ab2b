package io.yarnapp.core.supervisor;

import java.time.Duration;
import java.util.OptionalInt;

/** A started program. */
public interface Program {
  /** Waits at most this long, and returns the exit code if the program has ended. */
  OptionalInt waitFor(long millis) throws InterruptedException;

  /**
   * Stops whatever is left of the program: asks, waits at most the grace period, then forces it.
   *
   * @return whether it is known to be gone
   */
  boolean stop(Duration grace) throws InterruptedException;

  /** Returns once all that the stopped program wrote has reached its {@link ProgramOutput}. */
  default void drain() throws InterruptedException {}
}
