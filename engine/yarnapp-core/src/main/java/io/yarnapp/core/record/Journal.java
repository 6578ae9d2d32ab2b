package io.yarnapp.core.record;

import io.yarnapp.core.Fields;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run's numbered entries. A writer reads up to entry n and creates n+1 if it is absent, so all
 * agree on one history. Safe for many threads. After an {@link IOException}, read to learn whether
 * the entry was written.
 */
public final class Journal {
  private final Store store;
  private final String folder;
  private final Ticker ticker;
  private volatile RunRecord known;
  private volatile Runnable onChange = () -> {};

  private Journal(Store store, RunRecord first, Ticker ticker) {
    this.store = store;
    this.folder = RunIds.folder(first.id);
    this.ticker = ticker;
    this.known = first;
  }

  /** Starts the record of a new run. */
  public static Journal create(Store store, String id, Fields first, long launchedAt, Ticker ticker)
      throws IOException {
    byte[] bytes = EntryFormat.write(first.put("time", launchedAt));
    LiveRuns.add(store, id);
    store.makeFolder(RunIds.folder(id));
    if (!store.create(entryPath(id, 0), out -> out.write(bytes))) {
      throw new IOException("Cannot create " + store.locate(entryPath(id, 0)));
    }
    return new Journal(store, new RunRecord(id, first), ticker);
  }

  /** Reads a whole record; empty if the run has none. */
  public static Optional<Journal> open(Store store, String id, Ticker ticker) throws IOException {
    int last = -1;
    for (Store.Item item : store.list(RunIds.folder(id))) {
      if (item.name.matches("\\d{6}")) {
        last = Math.max(last, Integer.parseInt(item.name));
      }
    }
    RunRecord run = null;
    for (int n = 0; n <= last; n++) {
      run = next(store, id, run);
      if (run == null && !store.stat(RunIds.folder(id)).isPresent()) {
        break; // A cleaner took it meanwhile.
      } else if (run == null) {
        // A gap must not pass for the end: the missing entry may be a claim.
        throw new UnreadableRecord(
            store.locate(entryPath(id, n)), "it is damaged: the entry is missing", false);
      }
    }
    return run == null ? Optional.empty() : Optional.of(new Journal(store, run, ticker));
  }

  /** Returns the state as last read, without touching the store. */
  public RunRecord known() {
    return known;
  }

  /** Reads any new entries. */
  public RunRecord read() throws IOException {
    for (RunRecord run = known; !run.finished(); run = known) {
      RunRecord next = next(store, run.id, run);
      if (next == null) {
        break;
      }
      advance(next);
    }
    return known;
  }

  /**
   * Appends what the rule decides, deciding again whenever another writer was first. Does nothing
   * once there is an outcome. A rule that declines may have seen a state that is out of date.
   */
  public RunRecord update(Rule rule) throws IOException {
    while (true) {
      RunRecord run = known;
      Fields entry = run.finished() ? null : rule.next(run);
      if (entry == null) {
        return run;
      }
      byte[] bytes = EntryFormat.write(entry.put("time", ticker.now()));
      if (store.create(entryPath(run.id, run.entries()), out -> out.write(bytes))) {
        RunRecord next = run.then(entry);
        advance(next);
        if (next.finished()) {
          LiveRuns.remove(store, run.id);
        }
        return known;
      }
      if (read().entries() == run.entries()) {
        throw new IOException("Cannot add to " + store.locate(folder));
      }
    }
  }

  /** Throws if somebody has removed the record, for which nobody should go on waiting. */
  public void checkExists() throws IOException {
    if (!store.stat(folder).isPresent()) {
      throw new UnreadableRecord(store.locate(folder), "it has been removed", false);
    }
  }

  /** Returns the files that belong to one attempt. */
  public AttemptFiles files(Claim claim) {
    return new AttemptFiles(store, folder, entryPath(known.id, claim.entry), claim);
  }

  /** Sets what to run, on the reading or writing thread, whenever {@link #known} has moved on. */
  public void onChange(Runnable action) {
    onChange = action;
  }

  private void advance(RunRecord next) {
    synchronized (this) {
      if (next.entries() <= known.entries()) {
        return;
      }
      known = next;
    }
    onChange.run();
  }

  private static @Nullable RunRecord next(Store store, String id, @Nullable RunRecord run)
      throws IOException {
    String path = entryPath(id, run == null ? 0 : run.entries());
    Optional<byte[]> bytes = store.read(path);
    if (!bytes.isPresent()) {
      return null;
    }
    try {
      Fields entry = EntryFormat.read(bytes.get(), store.locate(path));
      return run == null ? new RunRecord(id, entry) : run.then(entry);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new UnreadableRecord(store.locate(path), "it is damaged: " + e.getMessage(), false);
    }
  }

  private static String entryPath(String id, int number) {
    return RunIds.folder(id) + "/" + Integer.toString(1_000_000 + number).substring(1);
  }

  /** One of the {@link Rules}, with its other arguments filled in. */
  @FunctionalInterface
  public interface Rule {
    @Nullable Fields next(RunRecord run);
  }
}
