package io.yarnapp.core.record;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.store.ReadableStore;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a run's record for as long as a later run counts some of its instances as its own. Each
 * heir leaves an empty file in it.
 */
public final class Heirs {
  private static final String PREFIX = "heir-";

  private Heirs() {}

  /** A launch does this before it takes the key, and a cleaner frees the key before it looks. */
  public static void register(Store store, RunRecord heir) throws IOException {
    for (String run : heir.inheritance().runs()) {
      try {
        store.replace(RunIds.folder(run) + "/" + PREFIX + heir.id(), out -> {});
      } catch (FileNotFoundException | NoSuchFileException e) {
        throw new Refusal(
            "the run "
                + run
                + ", in which some of its instances have succeeded, has been removed; to repeat all, use Rerun.FINISHED or --rerun finished",
            e);
      }
    }
  }

  /** Returns the ids of a run's heirs that still have a record. */
  public static List<String> of(ReadableStore store, String run) throws IOException {
    List<String> heirs = new ArrayList<>();
    for (Store.Item item : store.list(RunIds.folder(run))) {
      String id = item.name.replace(PREFIX, "");
      if (RunIds.isId(id) && store.stat(RunIds.folder(id)).isPresent()) {
        heirs.add(id);
      }
    }
    return heirs;
  }
}
