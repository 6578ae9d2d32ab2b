package io.yarnapp.core.record;

import io.yarnapp.Channel;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.StoredEntry;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.store.ReadableStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a run's numbered entries, and cannot add to them. Safe for many threads. */
public class JournalReader {
  private final ReadableStore store;
  private volatile RunRecord known;
  private volatile Runnable onChange = () -> {};

  public JournalReader(ReadableStore store, RunRecord known) {
    this.store = store;
    this.known = known;
  }

  /** Reads a whole record; empty if the run has none. */
  public static Optional<RunRecord> load(ReadableStore store, String id) throws IOException {
    return load(store, id, false);
  }

  private static Optional<RunRecord> load(ReadableStore store, String id, boolean brief)
      throws IOException {
    return load(store, id, null, brief);
  }

  /** Takes the record before its first entry, for an instance, which has no launch of its own. */
  static Optional<RunRecord> load(
      ReadableStore store, String id, @Nullable RunRecord blank, boolean brief) throws IOException {
    List<Store.Item> listing = store.list(RunIds.folder(id));
    int last = lastEntryIn(listing);
    RunRecord run = blank;
    for (int n = 0; n <= last; n++) {
      String path = entryPath(id, n);
      if (run != null && run.finished()) {
        throw UnreadableRecord.damaged(store.locate(path), "an entry follows the outcome");
      }
      StoredEntry entry =
          (run == null
                  ? StoredEntry.readFirst(store, path, brief)
                  : StoredEntry.readLater(store, path))
              .orElse(null);
      if (entry == null && lastEntryIn(store.list(RunIds.folder(id))) < 0) {
        return Optional.empty(); // A cleaner took it meanwhile.
      } else if (entry == null) {
        // A gap must not pass for the end: the missing entry may be a claim.
        throw UnreadableRecord.damaged(store.locate(path), "the entry is missing");
      }
      run = run == null ? RunRecord.of(id, entry) : run.then(entry);
    }
    return Optional.ofNullable(run)
        .map(whole ->
            whole.finished() && lacksOutput(whole, listing) ? whole.withOutputLost() : whole);
  }

  /** As {@link #load}, but its spec has no arguments, environment, JVM options or settings. */
  public static Optional<RunRecord> loadBrief(ReadableStore store, String id) throws IOException {
    return load(store, id, true);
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

  private static boolean lacksOutput(RunRecord run, List<Store.Item> listing) {
    Map<String, Long> sizes = new HashMap<>();
    listing.forEach(item -> sizes.put(item.name, item.size));
    for (Claim claim : run.claims()) {
      for (Channel channel : Channel.values()) {
        if (sizes.getOrDefault(AttemptReader.fileName(Texts.nameOf(channel), claim.attempt), 0L)
            < run.closedOutputBytes(claim, channel)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the state as last read, without touching the store. */
  public final RunRecord known() {
    return known;
  }

  /** Reads any new entries. */
  public final RunRecord read() throws IOException {
    for (RunRecord run = known; !run.finished(); run = known) {
      Optional<StoredEntry> next = StoredEntry.readLater(store, entryPath(run.id(), run.entries()));
      if (!next.isPresent()) {
        break;
      }
      advance(run.then(next.get()));
    }
    return known;
  }

  /** Throws if somebody has removed the record, for which nobody should go on waiting. */
  public final void checkExists() throws IOException {
    if (!store.stat(RunIds.folder(known.id())).isPresent()) {
      throw removed(store, known.id());
    }
  }

  /** Returns the error for a record that should be there and is not. */
  public static UnreadableRecord removed(ReadableStore store, String id) {
    return new UnreadableRecord(store.locate(RunIds.folder(id)), "it has been removed", false);
  }

  /** Returns the reader of the run's instances, as the run was last read. */
  public final InstanceReader instances() {
    return new InstanceReader(store, known);
  }

  /** Returns the files that belong to one attempt. */
  public AttemptReader files(Claim claim) {
    return new AttemptReader(store, known.id(), claim);
  }

  /** Sets what to run, on the reading or writing thread, whenever {@link #known} has moved on. */
  public final void onChange(Runnable action) {
    onChange = action;
  }

  final void advance(RunRecord next) {
    synchronized (this) {
      if (next.entries() <= known.entries()) {
        return;
      }
      known = next;
    }
    onChange.run();
  }

  static String entryPath(String id, int number) {
    return RunIds.folder(id) + "/" + Integer.toString(1_000_000 + number).substring(1);
  }
}
