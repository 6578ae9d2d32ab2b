package io.yarnapp.core.record;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Entry;
import io.yarnapp.core.entry.LaunchEntry;
import io.yarnapp.core.entry.StoredEntry;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a run's entries. A writer reads up to entry n and creates n+1 if it is absent, so all
 * agree on one history. After an {@link IOException}, read to learn whether the entry was written.
 */
public final class Journal extends JournalReader {
  private final Store store;
  private final Ticker ticker;

  /**
   * When the run was launched, by the ticker's elapsed time; null until that has been worked out.
   */
  private volatile @Nullable Long launched;

  public Journal(Store store, RunRecord known, Ticker ticker) {
    super(store, known);
    this.store = store;
    this.ticker = ticker;
  }

  /** Starts the record of a new run, in the folder that {@link RunFolders#make} has made. */
  public static Journal create(
      Store store, String id, LaunchEntry launch, long launchedAt, Ticker ticker)
      throws IOException {
    long spent = Math.max(0, ticker.now() - launchedAt);
    long launched = ticker.elapsed() - spent;
    StoredEntry first = new StoredEntry(StoredEntry.NEWEST_FORMAT, launchedAt, launch.after(spent));
    if (!store.create(entryPath(id, 0), first::writeTo)) {
      throw new IOException("Cannot create " + store.locate(entryPath(id, 0)));
    }
    Journal journal = new Journal(store, RunRecord.of(id, first), ticker);
    journal.launched = launched;
    return journal;
  }

  /** Reads a whole record; empty if the run has none. */
  public static Optional<Journal> open(Store store, String id, Ticker ticker) throws IOException {
    return load(store, id).map(run -> new Journal(store, run, ticker));
  }

  /**
   * Appends what the rule decides, deciding again whenever another writer was first. Does nothing
   * once there is an outcome. A rule that declines may have seen a state that is out of date.
   */
  public RunRecord update(Rule rule) throws IOException {
    while (true) {
      RunRecord run = known();
      Entry entry = run.finished() ? null : rule.next(run);
      if (entry == null) {
        return run;
      }
      StoredEntry stored = new StoredEntry(run.format(), ticker.now(), entry);
      if (store.create(entryPath(run.id(), run.entries()), stored::writeTo)) {
        RunRecord next = run.then(stored);
        advance(next);
        if (next.finished() && !next.instance().isPresent()) {
          LiveRuns.remove(store, run.id());
        }
        return known();
      }
      if (read().entries() == run.entries()) {
        throw new IOException("Cannot add to " + store.locate(RunIds.folder(run.id())));
      }
    }
  }

  /** Ends the run if its start timeout has passed. The reason for the wait may be empty. */
  public RunRecord expireIfOverdue(String reason) throws IOException {
    if (!known().pendingStartTimeout().isPresent()) {
      return known();
    }
    long age = ageMillis();
    return update(run -> JournalRules.expire(run, age, reason));
  }

  /**
   * Returns how long ago the run was launched. Hosts' clocks may disagree, so it compares only
   * times that one clock has given: the launcher's, the store's, and this process's.
   */
  public long ageMillis() throws IOException {
    Long since = launched;
    if (since == null) {
      String id = known().id();
      long written = store.stat(entryPath(id, 0)).orElseThrow(() -> removed(store, id)).modified;
      long age = known().launch().launchMillis() + store.now(RunIds.folder(id)) - written;
      since = ticker.elapsed() - age;
      launched = since;
    }
    return ticker.elapsed() - since;
  }

  @Override
  public AttemptFiles files(Claim claim) {
    return new AttemptFiles(store, known(), claim);
  }

  /** One of the {@link JournalRules}, with its other arguments filled in. */
  @FunctionalInterface
  public interface Rule {
    @Nullable Entry next(RunRecord run);
  }
}
