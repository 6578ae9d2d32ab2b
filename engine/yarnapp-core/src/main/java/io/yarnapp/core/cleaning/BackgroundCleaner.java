package io.yarnapp.core.cleaning;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The cleaning that launchers do by themselves, in the background of a launch. A user's launchers
 * take turns through a folder whose modification time says when a chore is due again.
 */
public final class BackgroundCleaner {
  private static final long INTERVAL_MILLIS = 3_600_000;

  /** A chore that was cut short, as by a command's exit, is taken up again after this long. */
  private static final long RETRY_MILLIS = 60_000;

  private final Store store;
  private final Function<Duration, Cleaner> cleaners;
  private final Duration cacheExpiry;
  private final @Nullable Duration retention;
  private final Ticker ticker;
  private long nextLook;
  private boolean working;

  /** Takes the way to a cleaner for an age. With no retention, records stay. */
  public BackgroundCleaner(
      Store store,
      Ticker ticker,
      Function<Duration, Cleaner> cleaners,
      Duration cacheExpiry,
      @Nullable Duration retention) {
    this.store = store;
    this.cleaners = cleaners;
    this.cacheExpiry = cacheExpiry;
    this.retention = retention;
    this.ticker = ticker;
    this.nextLook = ticker.elapsed();
  }

  public synchronized void startIfDue(Executor thread) {
    if (ticker.elapsed() >= nextLook && !working) {
      nextLook = ticker.elapsed() + RETRY_MILLIS;
      working = true;
      thread.execute(this::run);
    }
  }

  public void run() {
    try {
      if (retention != null) {
        chore("records", retention, Cleaner::cleanRecords);
      }
      chore("files", cacheExpiry, this::cleanFiles);
    } catch (IOException | YarnAppException e) {
      if (Thread.currentThread().isInterrupted() || e instanceof InterruptedIOException) {
        return;
      }
      Log.warn("Cannot clean " + store.locate("") + " for now", e);
    } finally {
      synchronized (this) {
        working = false;
      }
    }
  }

  private void cleanFiles(Cleaner cleaner) throws IOException {
    cleaner.cleanFiles();
    // Staging that no application needs is of no use at any age.
    cleaners.apply(Duration.ZERO).cleanStaging();
  }

  private void chore(String name, Duration age, Chore chore) throws IOException {
    String marker = Folders.UPKEEP + "/" + name;
    long now = ticker.now();
    // A time too far ahead comes from a wrong clock.
    if (store
        .stat(marker)
        .filter(due -> due.modified > now && due.modified < now + 2 * INTERVAL_MILLIS)
        .isPresent()) {
      return;
    }
    store.makeFolder(marker);
    store.touch(marker, now + RETRY_MILLIS);
    chore.on(cleaners.apply(age));
    store.touch(marker, now + INTERVAL_MILLIS);
  }

  private interface Chore {
    void on(Cleaner cleaner) throws IOException;
  }
}
