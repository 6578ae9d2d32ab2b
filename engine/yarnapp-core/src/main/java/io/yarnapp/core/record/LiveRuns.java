package io.yarnapp.core.record;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Log;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.ReadableStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * An index of the runs that may be live, so that a cleaner or a list of them need not read the
 * whole history. A run enters it before its record is written and leaves after its outcome, so the
 * index may name too many runs but never too few.
 */
public final class LiveRuns {

  private LiveRuns() {}

  public static List<String> ids(ReadableStore store) throws IOException {
    return store.list(Folders.LIVE).stream()
        .map(item -> item.name)
        .filter(RunIds::isId)
        .collect(toList());
  }

  /** As {@link RunIds#visit}, but only for the runs in the index. */
  public static void visit(
      ReadableStore store, String newest, String oldest, RunIds.Visitor visitor)
      throws IOException {
    List<String> ids = new ArrayList<>(ids(store));
    ids.sort(Comparator.reverseOrder());
    for (String id : ids) {
      if (id.compareTo(newest) < 0 && (id.compareTo(oldest) < 0 || !visitor.visit(id))) {
        return;
      }
    }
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
