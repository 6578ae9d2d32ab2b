package io.yarnapp.core.process;

import io.yarnapp.core.entry.Usage;
import io.yarnapp.core.output.ProgramOutput;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** A started program. */
public interface RunningProgram {
  /** Waits at most this long, and returns the exit code if the program has ended. */
  OptionalInt waitFor(long millis) throws InterruptedException;

  /**
   * Stops whatever is left of the program: asks, waits at most the grace period, then forces it.
   *
   * @return whether it is known to be gone
   */
  boolean stop(Duration grace) throws InterruptedException;

  /** Returns what its processes have used so far, if that is measured. Any thread may ask. */
  default Optional<Usage> usage() {
    return Optional.empty();
  }

  /**
   * Waits a moment for what is left of a program that has exited to finish its output, and returns
   * true if no more can come.
   */
  default boolean linger() throws InterruptedException {
    return false;
  }

  /**
   * Waits until all that the stopped program wrote has reached its {@link ProgramOutput}.
   *
   * @return false if something that could not be stopped may write more
   */
  default boolean drain() throws InterruptedException {
    return true;
  }

  /** Called when nothing more needs to be done for the program if its supervisor dies. */
  default void close() {}
}
