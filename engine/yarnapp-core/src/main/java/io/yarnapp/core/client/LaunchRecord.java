package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.LaunchEntry;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.RunFolders;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The record that one launch writes. It knows whether another client could act on that, and so
 * whether the launch may say that nothing started.
 */
final class LaunchRecord {
  private final Store store;
  private final Ticker ticker;
  private final @Nullable String key;

  /** Set once the record is known to be written, and until it is refused. */
  private volatile @Nullable Journal journal;

  private volatile @Nullable String exposedId;
  private boolean forbidden;

  LaunchRecord(Store store, Ticker ticker, AppSpec spec) {
    this.store = store;
    this.ticker = ticker;
    this.key = spec.key().orElse(null);
  }

  @Nullable Journal journal() {
    return journal;
  }

  /** Returns the run's id for as long as it may have started, or could yet. */
  @Nullable String exposedId() {
    return exposedId;
  }

  /** From another thread: makes sure that no record is written, unless one is exposed already. */
  synchronized void forbid() {
    forbidden = true;
  }

  Journal write(LaunchEntry first, long launchedAt) throws IOException {
    String id = RunIds.create(launchedAt);
    try {
      RunFolders.make(store, id);
      expose(id);
      Journal written = Journal.create(store, id, first, launchedAt, ticker);
      journal = written;
      return written;
    } catch (IOException | Refusal e) {
      retract(id, e);
      throw e;
    }
  }

  private synchronized void expose(String id) {
    if (forbidden) {
      throw new Refusal("the launch was given up");
    }
    exposedId = id;
  }

  /** The first entry may be there all the same, for some client to find and submit. */
  private void retract(String id, Exception cause) {
    Thread.interrupted();
    try {
      // No client submits a run that lacks its key.
      if (exposedId == null || key != null || isSureToBeUnwritten(id)) {
        exposedId = null;
        RunFolders.discard(store, id);
      }
    } catch (IOException e) {
      cause.addSuppressed(e);
    }
  }

  private boolean isSureToBeUnwritten(String id) throws IOException {
    RunFolders.stopWrites(store, id);
    journal = Journal.open(store, id, ticker).orElse(null);
    // A folder that has gone may be that of a run which has ended and been cleaned.
    return journal == null && store.stat(RunIds.folder(id)).isPresent();
  }

  /** Returns whether there is a record, and it has been ended before its program could start. */
  boolean refuse(String reason) throws IOException {
    Journal written = journal;
    if (written == null
        || !written.update(now -> JournalRules.refuse(now, reason)).claims().isEmpty()) {
      return false;
    }
    journal = null;
    exposedId = null;
    return true;
  }

  /** As {@link #refuse}, and removes the record unless clients can have come to it by its key. */
  void withdraw(String reason) throws IOException {
    String id = exposedId;
    if (id != null && refuse(reason) && (key == null || !new Keys(store).isHeldBy(key, id))) {
      RunFolders.discard(store, id);
    }
  }
}
