package io.yarnapp.core.record;

import io.yarnapp.core.Log;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Collections;

/** Makes and removes the folder of a run that has no entry yet. */
public final class RunFolders {
  /**
   * How many files and folders a run with one attempt may have at a time, with its key and its
   * staging. With less left of a name quota it could start, and then not store its outcome.
   */
  private static final int NAMES_NEEDED = 24;

  private RunFolders() {}

  /** Makes the folder, or fails as the file system does if there is too little room for a run. */
  public static void make(Store store, String id) throws IOException {
    LiveRuns.add(store, id);
    if (!store.hasNameQuotas()) {
      store.makeFolder(RunIds.folder(id));
      return;
    }
    // One call meets the quotas of all the folders above, whichever of them have one.
    String trial = Store.draftBeside(RunIds.folder(id) + "/");
    store.makeFolder(trial + String.join("", Collections.nCopies(NAMES_NEEDED - 1, "/n")));
    store.delete(trial);
  }

  /** Makes sure that no write which is still on its way adds an entry. */
  public static void stopWrites(Store store, String id) throws IOException {
    for (Store.Item item : store.list(RunIds.folder(id))) {
      if (item.isDraft()) {
        store.delete(RunIds.folder(id) + "/" + item.name);
      }
    }
  }

  /** Removes the folder of a run that can never start. If that fails, a cleaner does it. */
  public static void discard(Store store, String id) {
    try {
      store.delete(RunIds.folder(id));
      LiveRuns.remove(store, id);
    } catch (IOException e) {
      Log.recovered("The folder of " + id + " stays for now", e);
    }
  }
}
