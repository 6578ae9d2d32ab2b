package io.yarnapp.core.client;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Removes the staging that nobody else will. MapReduce's master removes its own only after it has
 * told YARN that it is done, and the client that would stand in for it can die too.
 */
final class StagingSweeper {
  private static final long DELAY_SECONDS = 15;

  /** After the launcher's last run, while there is staging whose application has yet to end. */
  private static final int MAX_LATE_SWEEPS = 8;

  private final Store store;
  private final Platform platform;
  private final ScheduledExecutorService thread;
  private int sweepsLeft;
  private boolean planned;

  StagingSweeper(Store store, Platform platform, ScheduledExecutorService thread) {
    this.store = store;
    this.platform = platform;
    this.thread = thread;
  }

  /** Call it on the thread given, whenever the launcher has been following a run. */
  void sweepSoon() {
    sweepsLeft = MAX_LATE_SWEEPS;
    plan();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task handles its own errors.
  private void plan() {
    if (!planned) {
      planned = true;
      thread.schedule(this::sweep, DELAY_SECONDS, SECONDS);
    }
  }

  private void sweep() {
    planned = false;
    boolean someLeft = true;
    try {
      someLeft = new Cleaner(store, platform, Ticker.SYSTEM, Duration.ZERO, false).cleanStaging();
    } catch (IOException | RuntimeException e) {
      Log.recovered("Cannot sweep the staging for now", e);
    }
    if (someLeft && --sweepsLeft > 0) {
      plan();
    }
  }
}
