package io.yarnapp.core.reader;

import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.record.ApplicationIndex;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.KeyReader;
import io.yarnapp.core.record.LiveRuns;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.ReadableStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Opens, lists and pages through a user's records. */
public final class RunReader {
  private final ReadableStore store;

  public RunReader(ReadableStore store) {
    this.store = store;
  }

  /**
   * Opens the run with this id, else the latest run with this key, else that of this application.
   */
  public Optional<JournalReader> find(String idOrKey) throws IOException {
    Optional<RunRecord> run =
        RunIds.isId(idOrKey) ? JournalReader.load(store, idOrKey) : Optional.empty();
    if (!run.isPresent()) {
      run = new KeyReader(store).latest(idOrKey);
    }
    Optional<String> id =
        run.isPresent() ? Optional.empty() : ApplicationIndex.find(store, idOrKey);
    return (id.isPresent() ? JournalReader.load(store, id.get()) : run)
        .map(found -> new JournalReader(store, found));
  }

  /** Returns the newest runs that the filter keeps, up to its limit. */
  public Page list(RunFilter filter) throws IOException {
    boolean bounded =
        filter.until().isAfter(Instant.EPOCH)
            && filter.until().isBefore(Instant.now().plus(Duration.ofDays(365)));
    return list(
        filter, bounded ? RunIds.prefixAt(filter.until().toEpochMilli() + 1) : RunIds.AFTER_ALL);
  }

  /**
   * As the other form, but goes on from an earlier page's cursor. Runs launched since then shift
   * nothing.
   */
  public Page list(RunFilter filter, String cursor) throws IOException {
    List<StatusView> runs = new ArrayList<>();
    String oldest =
        RunIds.prefixAt(filter.since().isBefore(Instant.EPOCH) ? 0 : filter.since().toEpochMilli());
    RunIds.Visitor collector =
        id -> {
          brief(id).filter(filter::matches).ifPresent(runs::add);
          return runs.size() < filter.limit();
        };
    if (filter.states().stream().anyMatch(RunState::isFinal)) {
      RunIds.visit(store, cursor, oldest, collector);
    } else {
      LiveRuns.visit(store, cursor, oldest, collector);
    }
    return new Page(
        runs,
        runs.size() < filter.limit()
            ? Optional.empty()
            : Optional.of(runs.get(runs.size() - 1).id()));
  }

  /** Reads a run as a list shows it; nothing if its record is absent or unreadable. */
  public Optional<StatusView> brief(String id) throws IOException {
    try {
      Optional<RunRecord> run = JournalReader.loadBrief(store, id);
      return run.isPresent()
          ? Optional.of(StatusView.read(new JournalReader(store, run.get()), null).withoutSpec())
          : Optional.empty();
    } catch (UnreadableRecord e) {
      Log.warn("Leaving a run out of the list", e);
      return Optional.empty();
    }
  }

  /** Some runs, newest first. */
  public static final class Page {
    public final List<StatusView> runs;

    /** Where the next page begins; empty if this one is not full, and so is the last. */
    public final Optional<String> cursor;

    private Page(List<StatusView> runs, Optional<String> cursor) {
      this.runs = runs;
      this.cursor = cursor;
    }
  }
}
