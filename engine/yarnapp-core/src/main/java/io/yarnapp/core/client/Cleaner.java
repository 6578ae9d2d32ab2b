package io.yarnapp.core.client;

import static java.util.stream.Collectors.toList;

import io.yarnapp.Cleanup;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.files.Cache;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.LiveRuns;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.UnreadableRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One pass that removes what is old and that no live run needs. It reads no younger record that has
 * ended.
 */
final class Cleaner implements Cleanup {
  /** An unfinished file or record may be a launch in progress for this long. */
  private static final long UNFINISHED_MILLIS = 3_600_000;

  private final Store store;
  private final Platform platform;
  private final Ticker ticker;
  private final long cutoff;
  private final long unfinishedCutoff;
  private final boolean dryRun;
  private final Needs needs = new Needs();
  private final Set<String> problems = new LinkedHashSet<>();
  private int runs;
  private int keys;
  private int files;

  Cleaner(Store store, Platform platform, Ticker ticker, Duration olderThan, boolean dryRun) {
    this.store = store;
    this.platform = platform;
    this.ticker = ticker;
    this.cutoff = ticker.now() - olderThan.toMillis();
    this.unfinishedCutoff = Math.min(cutoff, ticker.now() - UNFINISHED_MILLIS);
    this.dryRun = dryRun;
  }

  Cleanup clean() throws IOException {
    cleanRecords();
    cleanFiles();
    return this;
  }

  void cleanRecords() throws IOException {
    RunIds.visit(
        store,
        0,
        cutoff,
        id -> {
          consider(id, true);
          return true;
        });
    String firstKept = RunIds.prefixAt(unfinishedCutoff).substring(0, 8);
    for (Store.Item day : store.list(RunIds.RUNS)) {
      if (!dryRun && day.name.compareTo(firstKept) < 0) {
        cleanDay(RunIds.RUNS + "/" + day.name);
      }
    }
  }

  void cleanFiles() throws IOException {
    // Listed before the records are read: a record is written before its staging.
    List<Store.Item> staging = store.list(platform.stagingFolder());
    readLiveRuns();
    cleanStaging(staging);
    cleanCache();
  }

  private void readLiveRuns() throws IOException {
    for (String id : LiveRuns.ids(store)) {
      if (consider(id, false) && !dryRun) {
        LiveRuns.remove(store, id);
      }
    }
  }

  /** Returns whether the run is over, or its launch died before it had a record. */
  private boolean consider(String id, boolean removing) throws IOException {
    RunRecord run;
    try {
      run = Journal.open(store, id, ticker).map(Journal::known).orElse(null);
    } catch (UnreadableRecord e) {
      problems.add(Texts.cause(e));
      needs.add(e);
      return false;
    }
    if (run == null) {
      boolean abandoned =
          id.compareTo(RunIds.prefixAt(unfinishedCutoff)) < 0
              && store.list(RunIds.folder(id)).stream().allMatch(Store.Item::isDraft);
      if (abandoned && removing) {
        remove(RunIds.folder(id));
      }
      return abandoned;
    }
    if (!run.finished()) {
      needs.add(run);
    } else if (removing && run.outcome().get().endedAt().toEpochMilli() <= cutoff) {
      removeRun(run);
    }
    return run.finished();
  }

  private void removeRun(RunRecord run) throws IOException {
    String key = run.spec.key().orElse(null);
    if (key != null) {
      // The key goes first: one that names a missing record is damage.
      Keys all = new Keys(store);
      keys +=
          (dryRun ? all.holder(key).equals(Optional.of(run.id)) : all.release(key, run.id)) ? 1 : 0;
    }
    runs += remove(RunIds.folder(run.id)) ? 1 : 0;
  }

  /** Removes a past day's empty folders, and what crashed cleaners have left in them. */
  private void cleanDay(String day) throws IOException {
    for (Store.Item hour : store.list(day)) {
      String folder = day + "/" + hour.name;
      for (Store.Item item : store.list(folder)) {
        if (item.isDraft() && item.modified < unfinishedCutoff) {
          remove(folder + "/" + item.name);
        }
      }
      store.deleteIfEmpty(folder);
    }
    store.deleteIfEmpty(day);
  }

  private void cleanStaging(List<Store.Item> staging) throws IOException {
    List<Store.Item> old =
        staging.stream().filter(item -> item.modified <= cutoff).collect(toList());
    if (old.isEmpty()) {
      return;
    }
    try {
      // An application outlives its run's outcome by a moment.
      needs.addApplications(platform.live().keySet());
    } catch (IOException e) {
      problems.add("Staging was left alone. " + Texts.cause(e));
      return;
    }
    for (Store.Item item : old) {
      files +=
          !needs.hasStaging(item.name, platform)
                  && remove(platform.stagingFolder() + "/" + item.name)
              ? 1
              : 0;
    }
  }

  private void cleanCache() throws IOException {
    List<String> unused = new ArrayList<>();
    for (Store.Item item : store.list(Cache.CACHE)) {
      if (item.isDraft()) {
        files += item.used < unfinishedCutoff && remove(Cache.CACHE + "/" + item.name) ? 1 : 0;
      } else if (!item.name.startsWith(".") && item.used <= cutoff && !needs.hasFile(item.name)) {
        unused.add(item.name);
      }
    }
    files += dryRun ? unused.size() : new Cache(store).evict(unused, this::stillUnneeded);
  }

  private List<String> stillUnneeded(List<String> names) throws IOException {
    readLiveRuns();
    return names.stream().filter(name -> !needs.hasFile(name)).collect(toList());
  }

  private boolean remove(String path) throws IOException {
    return dryRun || store.delete(path);
  }

  @Override
  public int runs() {
    return runs;
  }

  @Override
  public int keys() {
    return keys;
  }

  @Override
  public int files() {
    return files;
  }

  @Override
  public List<String> problems() {
    return Collections.unmodifiableList(new ArrayList<>(problems));
  }
}
