package io.yarnapp.core.cleaning;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import java.io.IOException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;

/**
 * Removes the staging that nobody else will. MapReduce's master removes its own only after it has
 * told YARN that it is done, and the client that would stand in for it can die too.
 */
public final class StagingSweeper implements AutoCloseable {
  private static final long DELAY_SECONDS = 15;

  /** After the launcher's last run, while there is staging whose application has yet to end. */
  private static final int MAX_LATE_SWEEPS = 8;

  private final Supplier<Cleaner> cleaners;
  private final ScheduledExecutorService thread = Threads.timer(1, "sweeper");
  private int sweepsLeft;
  private boolean planned;

  public StagingSweeper(Supplier<Cleaner> cleaners) {
    this.cleaners = cleaners;
  }

  /** Call it whenever the launcher has been following a run. */
  public synchronized void sweepSoon() {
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
    boolean someLeft = true;
    try {
      someLeft = cleaners.get().cleanStaging();
    } catch (IOException | RuntimeException e) {
      Log.recovered("Cannot sweep the staging for now", e);
    }
    swept(someLeft);
  }

  private synchronized void swept(boolean someLeft) {
    planned = false;
    if (someLeft && --sweepsLeft > 0) {
      plan();
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
