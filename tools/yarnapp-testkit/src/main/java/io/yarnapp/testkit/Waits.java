package io.yarnapp.testkit;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** The cluster's waits: for a condition, with a limit, and for a process that is about to end. */
final class Waits {
  private static final Duration LIMIT = Duration.ofMinutes(3);

  private Waits() {}

  static void until(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(LIMIT)
        .until(condition);
  }

  /** Outlasts an interrupt, so that a test that timed out still stops its cluster. */
  static int exitOf(Process process) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return process.waitFor();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
