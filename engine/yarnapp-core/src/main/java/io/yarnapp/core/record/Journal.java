package io.yarnapp.core.record;

import io.yarnapp.core.Fields;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  /**
   * When the run was launched, by the ticker's elapsed time; null until that has been worked out.
   */
  private volatile @Nullable Long launched;

  private Journal(Store store, RunRecord first, Ticker ticker) {
    this.store = store;
    this.folder = RunIds.folder(first.id);
    this.ticker = ticker;
    this.known = first;
  }

  /** Starts the record of a new run, in the folder that {@link RunFolders#make} has made. */
  public static Journal create(Store store, String id, Fields first, long launchedAt, Ticker ticker)
      throws IOException {
    long spent = Math.max(0, ticker.now() - launchedAt);
    long launched = ticker.elapsed() - spent;
    first.put("time", launchedAt).put("launchMillis", spent);
    if (!store.create(entryPath(id, 0), new EntryFormat(RunRecord.FORMAT, first)::writeTo)) {
      throw new IOException("Cannot create " + store.locate(entryPath(id, 0)));
    }
    Journal journal = new Journal(store, new RunRecord(id, RunRecord.FORMAT, first), ticker);
    journal.launched = launched;
    return journal;
  }

  /** Reads a whole record; empty if the run has none. */
  public static Optional<Journal> open(Store store, String id, Ticker ticker) throws IOException {
    return open(store, id, ticker, Collections.emptySet());
  }

  /** As {@link #open}, but its spec has no arguments, environment, JVM options or settings. */
  public static Optional<Journal> openBrief(Store store, String id, Ticker ticker)
      throws IOException {
    return open(store, id, ticker, SpecFields.BULK);
  }

  private static Optional<Journal> open(Store store, String id, Ticker ticker, Set<String> skipped)
      throws IOException {
    List<Store.Item> listing = store.list(RunIds.folder(id));
    int last = lastEntryIn(listing);
    RunRecord run = null;
    for (int n = 0; n <= last; n++) {
      run = next(store, id, run, skipped);
      if (run == null && lastEntryIn(store.list(RunIds.folder(id))) < 0) {
        break; // A cleaner took it meanwhile.
      } else if (run == null) {
        // A gap must not pass for the end: the missing entry may be a claim.
        throw UnreadableRecord.damaged(store.locate(entryPath(id, n)), "the entry is missing");
      }
    }
    if (run == null) {
      return Optional.empty();
    }
    Journal journal = new Journal(store, run, ticker);
    if (run.finished()
        && run.claims().stream().anyMatch(claim -> journal.files(claim).isOutputShortIn(listing))) {
      journal.known = run.withOutputLost();
    }
    return Optional.of(journal);
  }

  private static int lastEntryIn(List<Store.Item> listing) {
    int last = -1;
    for (Store.Item item : listing) {
      if (item.name.matches("\\d{6}")) {
        last = Math.max(last, Integer.parseInt(item.name));
      }
    }
    return last;
  }

  static boolean exists(Store store, String id) throws IOException {
    return store.stat(entryPath(id, 0)).isPresent();
  }

  /** Returns the state as last read, without touching the store. */
  public RunRecord known() {
    return known;
  }

  /** Reads any new entries. */
  public RunRecord read() throws IOException {
    for (RunRecord run = known; !run.finished(); run = known) {
      RunRecord next = next(store, run.id, run, Collections.emptySet());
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
      EntryFormat stored = new EntryFormat(run.format, entry.put("time", ticker.now()));
      if (store.create(entryPath(run.id, run.entries()), stored::writeTo)) {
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

  /** Ends the run if its start timeout has passed. The reason for the wait may be empty. */
  public RunRecord expireIfOverdue(String reason) throws IOException {
    if (!known.pendingStartTimeout().isPresent()) {
      return known;
    }
    long age = ageMillis();
    return update(run -> Rules.expire(run, age, reason));
  }

  /**
   * Returns how long ago the run was launched. Hosts' clocks may disagree, so it compares only
   * times that one clock has given: the launcher's, the store's, and this process's.
   */
  public long ageMillis() throws IOException {
    Long since = launched;
    if (since == null) {
      long written = store.stat(entryPath(known.id, 0)).orElseThrow(this::removed).modified;
      long age = known.launchMillis + store.now(folder) - written;
      since = ticker.elapsed() - age;
      launched = since;
    }
    return ticker.elapsed() - since;
  }

  /** Throws if somebody has removed the record, for which nobody should go on waiting. */
  public void checkExists() throws IOException {
    if (!store.stat(folder).isPresent()) {
      throw removed();
    }
  }

  private UnreadableRecord removed() {
    return new UnreadableRecord(store.locate(folder), "it has been removed", false);
  }

  /** Returns the files that belong to one attempt. */
  public AttemptFiles files(Claim claim) {
    return new AttemptFiles(store, known, entryPath(known.id, claim.entry), claim);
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

  private static @Nullable RunRecord next(
      Store store, String id, @Nullable RunRecord run, Set<String> skipped) throws IOException {
    String path = entryPath(id, run == null ? 0 : run.entries());
    EntryFormat entry = EntryFormat.read(store, path, skipped).orElse(null);
    if (entry == null) {
      return null;
    }
    try {
      return run == null ? new RunRecord(id, entry.version, entry.fields) : run.then(entry.fields);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw UnreadableRecord.damaged(store.locate(path), e.getMessage());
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
