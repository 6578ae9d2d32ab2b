package io.yarnapp.core.record;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Gives keys to runs and frees them. Since ids are never reused, renaming or removing a key's inner
 * folder is a compare-and-set.
 */
public final class Keys extends KeyReader {

  private final Store store;

  public Keys(Store store) {
    super(store);
    this.store = store;
  }

  /** Gives the key to a run if the expected run, or none, still has it. */
  public boolean take(String key, @Nullable String expected, String id) throws IOException {
    String folder = folder(key);
    if (expected != null) {
      return store.renameIfAbsent(folder + "/" + expected, folder + "/" + id);
    }
    // In the run's own folder, so that a crash leaves nothing that would outlast the run.
    String draft = Store.draftBeside(RunIds.folder(id) + "/key");
    store.makeFolder(draft + "/" + id);
    if (!store.stat(JournalReader.entryPath(id, 0)).isPresent()) {
      // The launch was so slow that its run was ended and cleaned, and the folder is back only for
      // this.
      store.delete(RunIds.folder(id));
      throw new FileNotFoundException("its record has been removed");
    }
    store.makeFolder(folder.substring(0, folder.lastIndexOf('/')));
    if (store.renameIfAbsent(draft, folder)) {
      return true;
    }
    store.delete(draft);
    // A cleaner that died in release() leaves the folder empty.
    store.deleteIfEmpty(folder);
    return false;
  }

  /** Frees the key if this run still has it. */
  public boolean release(String key, String id) throws IOException {
    boolean held = store.stat(folder(key) + "/" + id).isPresent();
    store.deleteIfEmpty(folder(key) + "/" + id);
    store.deleteIfEmpty(folder(key));
    return held;
  }

  /**
   * Frees the key of a run that has ended; false if no run has it.
   *
   * @throws YarnAppException if its run has not ended
   */
  public boolean releaseEnded(String key) throws IOException {
    RunRecord run = latest(key).orElse(null);
    if (run != null && !run.finished()) {
      throw new YarnAppException(
          "Cannot release the key \""
              + key
              + "\": its run "
              + run.id()
              + " is "
              + run.state()
              + "; cancel that, or wait for it");
    }
    return run != null && release(key, run.id());
  }
}
