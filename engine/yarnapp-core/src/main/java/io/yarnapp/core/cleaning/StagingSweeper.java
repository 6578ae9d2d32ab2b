package io.yarnapp.core.cleaning;

import io.yarnapp.core.Lanes;
import io.yarnapp.core.Log;
import java.io.IOException;
import java.util.function.Supplier;

/**
 * Removes the staging that nobody else will. MapReduce's master removes its own only after it has
 * told YARN that it is done, and the client that would stand in for it can die too.
 */
public final class StagingSweeper {
  private static final long DELAY_MILLIS = 15_000;

  /** After the launcher's last run, while there is staging whose application has yet to end. */
  private static final int MAX_LATE_SWEEPS = 8;

  private final Supplier<Cleaner> cleaners;
  private final Lanes.Lane thread;
  private int sweepsLeft;
  private boolean planned;

  public StagingSweeper(Lanes.Lane thread, Supplier<Cleaner> cleaners) {
    this.thread = thread;
    this.cleaners = cleaners;
  }

  /** Call it whenever the launcher has been following a run. */
  public synchronized void sweepSoon() {
    sweepsLeft = MAX_LATE_SWEEPS;
    plan();
  }

  private void plan() {
    if (!planned) {
      planned = true;
      thread.later(this::sweep, DELAY_MILLIS);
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
}
