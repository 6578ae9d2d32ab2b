package io.yarnapp.core.client;

import static java.util.stream.Collectors.toList;

import io.yarnapp.Cleanup;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.files.Cache;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.UnreadableRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One pass that removes what is old and that no live run needs. */
final class Cleaner implements Cleanup {
  /** An unfinished file or record may be a launch in progress for this long. */
  private static final long UNFINISHED_MILLIS = 3_600_000;

  private final Store store;
  private final Platform platform;
  private final Ticker ticker;
  private final long cutoff;
  private final long unfinishedCutoff;
  private final boolean dryRun;
  private final Set<String> settled = new HashSet<>();
  private final Set<String> neededFiles = new HashSet<>();
  private final Set<String> neededApplications = new HashSet<>();
  private final Set<String> problems = new LinkedHashSet<>();
  private boolean newerRecords;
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
    // Listed before the records are read: a record is written before its staging.
    List<Store.Item> staging = store.list(platform.stagingFolder());
    readRecords();
    cleanShards();
    // What a newer version's runs need cannot be known.
    if (!newerRecords) {
      cleanStaging(staging);
      cleanCache();
    }
    return this;
  }

  private void readRecords() throws IOException {
    RunIds.visit(
        store,
        0,
        id -> {
          try {
            if (!settled.contains(id)) {
              consider(id);
            }
          } catch (UnreadableRecord e) {
            problems.add(Texts.cause(e));
            newerRecords |= e.newer;
          }
          return true;
        });
  }

  private void consider(String id) throws IOException {
    RunRecord run = Journal.open(store, id, ticker).map(Journal::known).orElse(null);
    if (run == null) {
      if (id.compareTo(RunIds.prefixAt(unfinishedCutoff)) < 0
          && store.list(RunIds.folder(id)).stream().allMatch(Store.Item::isDraft)) {
        remove(RunIds.folder(id));
      }
    } else if (!run.finished()) {
      neededApplications.add(run.submission().application);
      Stream.concat(run.shipments.stream(), run.submission().engine.stream())
          .forEach(
              file -> neededFiles.add(file.location.substring(file.location.lastIndexOf('/') + 1)));
    } else {
      settled.add(id);
      if (run.outcome().get().endedAt().toEpochMilli() <= cutoff) {
        removeRun(run);
      }
    }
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

  /** Removes past days' empty folders, and what crashed launches and cleaners have left. */
  private void cleanShards() throws IOException {
    String firstKept = RunIds.prefixAt(unfinishedCutoff).substring(0, 8);
    for (Store.Item day : store.list(RunIds.RUNS)) {
      if (!dryRun && day.name.compareTo(firstKept) < 0) {
        removeLeftovers(RunIds.RUNS + "/" + day.name, true);
        store.deleteIfEmpty(RunIds.RUNS + "/" + day.name);
      }
    }
    removeLeftovers(Keys.KEYS, false);
  }

  private void removeLeftovers(String shards, boolean emptyShards) throws IOException {
    for (Store.Item shard : store.list(shards)) {
      String folder = shards + "/" + shard.name;
      for (Store.Item item : store.list(folder)) {
        if (item.isDraft() && item.modified < unfinishedCutoff) {
          remove(folder + "/" + item.name);
        }
      }
      if (emptyShards) {
        store.deleteIfEmpty(folder);
      }
    }
  }

  private void cleanStaging(List<Store.Item> staging) throws IOException {
    List<Store.Item> old =
        staging.stream().filter(item -> item.modified <= cutoff).collect(toList());
    if (old.isEmpty()) {
      return;
    }
    try {
      // An application outlives its run's outcome by a moment.
      neededApplications.addAll(platform.live().keySet());
    } catch (IOException e) {
      problems.add("Staging was left alone. " + Texts.cause(e));
      return;
    }
    for (Store.Item item : old) {
      if (neededApplications.stream()
          .noneMatch(application -> platform.stagingOf(item.name, application))) {
        files += remove(platform.stagingFolder() + "/" + item.name) ? 1 : 0;
      }
    }
  }

  private void cleanCache() throws IOException {
    List<String> unused = new ArrayList<>();
    for (Store.Item item : store.list(Cache.CACHE)) {
      if (item.isDraft()) {
        files += item.used < unfinishedCutoff && remove(Cache.CACHE + "/" + item.name) ? 1 : 0;
      } else if (!item.name.startsWith(".")
          && item.used <= cutoff
          && !neededFiles.contains(item.name)) {
        unused.add(item.name);
      }
    }
    files += dryRun ? unused.size() : new Cache(store).evict(unused, this::stillUnneeded);
  }

  private List<String> stillUnneeded(List<String> names) throws IOException {
    readRecords();
    return names.stream()
        .filter(name -> !newerRecords && !neededFiles.contains(name))
        .collect(toList());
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
