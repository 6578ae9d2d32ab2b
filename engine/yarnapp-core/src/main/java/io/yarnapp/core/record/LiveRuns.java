package io.yarnapp.core.record;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Log;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.List;

/**
 * An index of the runs that may be live, so that a cleaner need not read the whole history. A run
 * enters it before its record is written and leaves after its outcome, so the index may name too
 * many runs but never too few.
 */
public final class LiveRuns {

  private LiveRuns() {}

  public static List<String> ids(Store store) throws IOException {
    return store.list(Folders.LIVE).stream()
        .map(item -> item.name)
        .filter(RunIds::isId)
        .collect(toList());
  }

  static void add(Store store, String id) throws IOException {
    store.makeFolder(Folders.LIVE + "/" + id);
  }

  /** Takes a run out. If that fails, the next cleaner does it. */
  public static void remove(Store store, String id) {
    try {
      store.deleteIfEmpty(Folders.LIVE + "/" + id);
    } catch (IOException e) {
      Log.recovered("The run " + id + " stays in the index for now", e);
    }
  }
}
