package io.yarnapp.core.record;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Maps each key to its latest run. A key is a folder named by its hash, which holds one empty
 * folder named by the run's id. Since ids are never reused, renaming or removing that is a
 * compare-and-set.
 */
public final class Keys {

  private final Store store;

  public Keys(Store store) {
    this.store = store;
  }

  /** Returns the id of the key's latest run. */
  public Optional<String> holder(String key) throws IOException {
    return store.list(folder(key)).stream().map(item -> item.name).filter(RunIds::isId).findFirst();
  }

  /** Returns the journal of the run that has this key. */
  public Optional<Journal> latest(String key, Ticker ticker) throws IOException {
    for (Optional<String> id = holder(key); id.isPresent(); ) {
      Optional<Journal> journal = Journal.open(store, id.get(), ticker);
      if (journal.isPresent()) {
        return journal;
      }
      // A cleaner frees the key before it removes the record.
      Optional<String> again = holder(key);
      if (again.equals(id)) {
        throw new UnreadableRecord(
            store.locate(RunIds.folder(id.get())), "it is missing, though its key is there", false);
      }
      id = again;
    }
    return Optional.empty();
  }

  public boolean isHeldBy(String key, String id) throws IOException {
    return holder(key).equals(Optional.of(id));
  }

  /** Returns whether a run that has not started wants a key that it does not hold. */
  public boolean isMissedBy(RunRecord run) throws IOException {
    Optional<String> key = run.spec.key();
    return key.isPresent() && run.claims().isEmpty() && !isHeldBy(key.get(), run.id);
  }

  /** Gives the key to a run if the expected run, or none, still has it. */
  public boolean take(String key, @Nullable String expected, String id) throws IOException {
    String folder = folder(key);
    if (expected != null) {
      return store.rename(folder + "/" + expected, folder + "/" + id);
    }
    // In the run's own folder, so that a crash leaves nothing that would outlast the run.
    String draft = Store.draftBeside(RunIds.folder(id) + "/key");
    store.makeFolder(draft + "/" + id);
    if (!Journal.exists(store, id)) {
      // The launch was so slow that its run was ended and cleaned, and the folder is back only for
      // this.
      store.delete(RunIds.folder(id));
      throw new FileNotFoundException("its record has been removed");
    }
    store.makeFolder(folder.substring(0, folder.lastIndexOf('/')));
    if (store.rename(draft, folder)) {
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
  public boolean releaseEnded(String key, Ticker ticker) throws IOException {
    RunRecord run = latest(key, ticker).map(Journal::known).orElse(null);
    if (run != null && !run.finished()) {
      throw new YarnAppException(
          "Cannot release the key \""
              + key
              + "\": its run "
              + run.id
              + " is "
              + run.state()
              + "; cancel that, or wait for it");
    }
    return run != null && release(key, run.id);
  }

  private static String folder(String key) {
    String hash = Hashes.sha256(key);
    return Folders.KEYS + "/" + hash.substring(0, 2) + "/" + hash;
  }
}
