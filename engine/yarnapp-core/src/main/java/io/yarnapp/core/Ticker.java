package io.yarnapp.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;

/** The passing of time, so that decisions that depend on it can be tested without waiting. */
public interface Ticker {
  /** This host's clocks. */
  Ticker SYSTEM = new Ticker() {};

  /** Returns the time of day in milliseconds. Other hosts may disagree. */
  default long now() {
    return System.currentTimeMillis();
  }

  /** Returns milliseconds on a clock that never jumps. */
  default long elapsed() {
    return System.nanoTime() / 1_000_000;
  }

  /** Waits. */
  default void sleep(long millis) throws InterruptedException {
    Thread.sleep(millis);
  }

  /** Waits at most this long for a permit, and returns whether it has taken one. */
  default boolean await(Semaphore permits, long millis) throws InterruptedException {
    return permits.tryAcquire(millis, MILLISECONDS);
  }

  /** Waits after a number of failures in a row: longer each time up to a second, with jitter. */
  default void backOff(int failures) throws InterruptedException {
    long most = Math.min(1000, 50L << Math.min(failures, 5));
    sleep(ThreadLocalRandom.current().nextLong(most / 2, most));
  }
}
