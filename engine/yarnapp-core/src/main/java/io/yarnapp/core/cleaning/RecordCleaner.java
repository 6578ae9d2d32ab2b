package io.yarnapp.core.cleaning;

import io.yarnapp.core.record.ApplicationIndex;
import io.yarnapp.core.record.Heirs;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** Removes old runs and their keys. It opens no record of a younger run. */
final class RecordCleaner {
  private final Cleaner pass;
  private final Store store;

  /** The arrays that are gone, or in a dry run would be. */
  private final Set<String> removed = new HashSet<>();

  RecordCleaner(Cleaner pass) {
    this.pass = pass;
    this.store = pass.store;
  }

  void run() throws IOException {
    RunIds.visit(
        store,
        RunIds.prefixAt(pass.cutoff + 1),
        "",
        id -> {
          consider(id);
          return true;
        });
    if (!pass.dryRun) {
      ApplicationIndex.sweep(store, RunIds.prefixAt(pass.cutoff + 1));
    }
    String firstKept = RunIds.prefixAt(pass.unfinishedCutoff).substring(0, 8);
    for (Store.Item day : store.list(Folders.RUNS)) {
      if (!pass.dryRun && day.name.compareTo(firstKept) < 0) {
        cleanDay(Folders.RUNS + "/" + day.name);
      }
    }
  }

  private void consider(String id) throws IOException {
    RunRecord run = pass.readEndingOrphan(id).orElse(null);
    if (run == null) {
      if (pass.isAbandoned(id)) {
        pass.remove(RunIds.folder(id));
      }
    } else if (run.outcome().get().endedAt().toEpochMilli() <= pass.cutoff) {
      String key = run.spec().key().orElse(null);
      if (key != null) {
        // The key goes first: one that names a missing record is damage.
        Keys keys = new Keys(store);
        pass.keys += (pass.dryRun ? keys.isHeldBy(key, id) : keys.release(key, id)) ? 1 : 0;
      }
      if ((!run.isArray() || removed.containsAll(Heirs.of(store, id)))
          && pass.remove(RunIds.folder(id))) {
        pass.runs++;
        if (run.isArray()) {
          removed.add(id);
        }
      }
    }
  }

  /** Removes a past day's empty folders, and what crashed cleaners have left in them. */
  private void cleanDay(String day) throws IOException {
    for (Store.Item hour : store.list(day)) {
      String folder = day + "/" + hour.name;
      for (Store.Item item : store.list(folder)) {
        if (item.isDraft() && item.modified < pass.unfinishedCutoff) {
          pass.remove(folder + "/" + item.name);
        }
      }
      store.deleteIfEmpty(folder);
    }
    store.deleteIfEmpty(day);
  }
}
