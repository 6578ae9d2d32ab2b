package io.yarnapp.core.client;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Texts;
import io.yarnapp.core.files.Cache;
import io.yarnapp.core.record.LiveRuns;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Removes old staging and cached files. It opens only the records of runs that may be live. */
final class FileCleaner {
  private final Cleaner pass;
  private final Store store;
  private final Platform platform;

  FileCleaner(Cleaner pass, Platform platform) {
    this.pass = pass;
    this.store = pass.store;
    this.platform = platform;
  }

  void run() throws IOException {
    // Listed before the records are read: a record is written before its staging.
    List<Store.Item> staging = store.list(platform.stagingFolder());
    readLiveRuns();
    cleanStaging(staging.stream().filter(item -> item.modified <= pass.cutoff).collect(toList()));
    cleanCache();
  }

  private void readLiveRuns() throws IOException {
    for (String id : LiveRuns.ids(store)) {
      if ((pass.settle(id).isPresent() || pass.isAbandoned(id)) && !pass.dryRun) {
        LiveRuns.remove(store, id);
      }
    }
  }

  private void cleanStaging(List<Store.Item> old) throws IOException {
    if (old.isEmpty()) {
      return;
    }
    try {
      // An application outlives its run's outcome by a moment.
      pass.needs.addApplications(platform.live().keySet());
    } catch (IOException e) {
      pass.problems.add("Staging was left alone. " + Texts.cause(e));
      return;
    }
    for (Store.Item item : old) {
      pass.files +=
          !pass.needs.hasStaging(item.name, platform)
                  && pass.remove(platform.stagingFolder() + "/" + item.name)
              ? 1
              : 0;
    }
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
          && item.used <= pass.cutoff
          && !pass.needs.hasFile(item.name)) {
        unused.add(item.name);
      }
    }
    pass.files += pass.dryRun ? unused.size() : new Cache(store).evict(unused, this::stillUnneeded);
  }

  private List<String> stillUnneeded(List<String> names) throws IOException {
    readLiveRuns();
    return names.stream().filter(name -> !pass.needs.hasFile(name)).collect(toList());
  }
}
