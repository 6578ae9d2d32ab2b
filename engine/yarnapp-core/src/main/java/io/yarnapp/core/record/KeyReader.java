package io.yarnapp.core.record;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.ReadableStore;
import java.io.IOException;
import java.util.Optional;

/**
 * Finds a key's latest run. A key is a folder named by its hash, which holds one empty folder named
 * by the run's id.
 */
public class KeyReader {
  private final ReadableStore store;

  public KeyReader(ReadableStore store) {
    this.store = store;
  }

  /** Returns the id of the key's latest run. */
  public final Optional<String> holder(String key) throws IOException {
    return store.list(folder(key)).stream().map(item -> item.name).filter(RunIds::isId).findFirst();
  }

  /** Returns the record of the run that has this key. */
  public final Optional<RunRecord> latest(String key) throws IOException {
    for (Optional<String> id = holder(key); id.isPresent(); ) {
      Optional<RunRecord> run = JournalReader.load(store, id.get());
      if (run.isPresent()) {
        return run;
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

  public final boolean isHeldBy(String key, String id) throws IOException {
    return holder(key).equals(Optional.of(id));
  }

  /** Returns whether a run that has not started wants a key that it does not hold. */
  public final boolean isMissedBy(RunRecord run) throws IOException {
    Optional<String> key = run.spec().key();
    return key.isPresent() && run.claims().isEmpty() && !isHeldBy(key.get(), run.id());
  }

  static String folder(String key) {
    String hash = Hashes.sha256(key);
    return Folders.KEYS + "/" + hash.substring(0, 2) + "/" + hash;
  }
}
