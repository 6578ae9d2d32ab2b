package io.yarnapp.core.cleaning;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Texts;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.files.FileCache;
import io.yarnapp.core.pool.PoolSweeper;
import io.yarnapp.core.record.LiveRuns;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Removes old staging and cached files. It opens only the records of runs that may be live. */
final class FileCleaner {
  /** A launcher's configuration as format 1 cached it, with any credentials that it had. */
  private static final String FORMAT_1_SITE_FILE = "[0-9a-f]{64}\\.xml";

  private final Cleaner pass;
  private final Store store;
  private final Stager stager;
  private final Dispatcher dispatcher;

  FileCleaner(Cleaner pass, Stager stager, Dispatcher dispatcher) {
    this.stager = stager;
    this.pass = pass;
    this.store = pass.store;
    this.dispatcher = dispatcher;
  }

  void run() throws IOException {
    cleanStaging();
    cleanPools();
    readLiveRuns();
    cleanCache();
  }

  private void cleanPools() {
    try {
      pass.files += new PoolSweeper(store).sweep(dispatcher, pass.dryRun);
    } catch (IOException e) {
      pass.problems.add("Pools were left alone. " + Texts.cause(e));
    }
  }

  private void readLiveRuns() throws IOException {
    new PoolSweeper(store).definitions(pass.inUse::add).forEach(pass.inUse::add);
    for (String id : LiveRuns.ids(store)) {
      if ((pass.readEndingOrphan(id).isPresent() || pass.isAbandoned(id)) && !pass.dryRun) {
        LiveRuns.remove(store, id);
      }
    }
  }

  /** Returns whether any staging is left. */
  boolean cleanStaging() throws IOException {
    // Listed before the records are read: a record is written before its staging.
    List<Store.Item> all = store.list(stager.stagingFolder());
    List<Store.Item> unused =
        all.stream().filter(item -> item.modified <= pass.cutoff).collect(toList());
    try {
      if (!unused.isEmpty()) {
        // An application outlives its run's outcome by a moment.
        pass.inUse.addApplications(dispatcher.live().keySet());
      }
    } catch (IOException e) {
      pass.problems.add("Staging was left alone. " + Texts.cause(e));
      return true;
    }
    unused.removeIf(item -> pass.inUse.hasStaging(item.name, stager));
    if (!unused.isEmpty()) {
      readLiveRuns();
      unused.removeIf(item -> pass.inUse.hasStaging(item.name, stager));
    }
    for (Store.Item item : unused) {
      pass.files += pass.remove(stager.stagingFolder() + "/" + item.name) ? 1 : 0;
    }
    return unused.size() < all.size();
  }

  private void cleanCache() throws IOException {
    List<String> unused = new ArrayList<>();
    for (Store.Item item : store.list(Folders.CACHE)) {
      if (item.isDraft()) {
        pass.files +=
            item.used < pass.unfinishedCutoff && pass.remove(Folders.CACHE + "/" + item.name)
                ? 1
                : 0;
      } else if (!item.name.startsWith(".")
          && (item.used <= pass.cutoff || item.name.matches(FORMAT_1_SITE_FILE))
          && !pass.inUse.hasFile(item.name)) {
        unused.add(item.name);
      }
    }
    pass.files +=
        pass.dryRun ? unused.size() : new FileCache(store).evict(unused, this::stillUnneeded);
  }

  private List<String> stillUnneeded(List<String> names) throws IOException {
    readLiveRuns();
    return names.stream().filter(name -> !pass.inUse.hasFile(name)).collect(toList());
  }
}
