package io.yarnapp.core.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Lanes;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads of a launcher, which the launchers for its users share. */
final class LauncherThreads implements AutoCloseable {
  /** How long work that is under way may go on when the launcher closes. */
  private static final long CLOSING_MILLIS = 2000;

  final ScheduledExecutorService timer = Threads.timer(1, "timer");
  final Lanes readers = new Lanes(2, "journals", timer);
  final Lanes askers = new Lanes(2, "reports", timer);
  final Lanes reconcilers = new Lanes(4, "reconcile", timer);
  final Lanes submitters = new Lanes(4, "resubmit", timer);
  final Lanes cleaners = new Lanes(2, "cleaner", timer);

  /**
   * Runs callers' callbacks, which thus cannot hold up the watching, and the last of them after
   * closing.
   */
  final Lanes listeners = new Lanes(1, "listeners", timer);

  /** How many journals are being followed. */
  final AtomicInteger unfinished = new AtomicInteger();

  private volatile boolean closed;

  /** Takes a task that never waits. */
  @SuppressWarnings("FutureReturnValueIgnored") // The tasks handle their own errors.
  void later(Runnable task, long millis) {
    timer.schedule(task, millis, MILLISECONDS);
  }

  boolean isClosed() {
    return closed;
  }

  void checkOpen() {
    if (closed) {
      throw closedError();
    }
  }

  static YarnAppException closedError() {
    return new YarnAppException(
        "The launcher is closed; open another, which can attach to its runs");
  }

  @Override
  public void close() {
    closed = true;
    timer.shutdownNow();
    long now = Ticker.SYSTEM.elapsed();
    readers.close(now);
    askers.close(now);
    // A step that has just ended a run has yet to kill its application and remove its staging.
    reconcilers.close(now + CLOSING_MILLIS);
    submitters.close(now + CLOSING_MILLIS);
    cleaners.close(now + CLOSING_MILLIS);
  }
}
