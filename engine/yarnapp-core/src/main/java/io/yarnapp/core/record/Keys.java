package io.yarnapp.core.record;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.store.Register;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives keys to runs and frees them. Each key is a {@link Register}. */
public final class Keys extends KeyReader {

  private final Store store;

  public Keys(Store store) {
    super(store);
    this.store = store;
  }

  /** Gives the key to a run if the expected run, or none, still has it. */
  public boolean take(String key, @Nullable String expected, String id) throws IOException {
    Register register = new Register(store, folder(key));
    if (expected != null) {
      return register.pass(expected, id);
    }
    String draft = register.draft(RunIds.folder(id), id);
    if (!store.stat(JournalReader.entryPath(id, 0)).isPresent()) {
      // The launch was so slow that its run was ended and cleaned, and the folder is back only for
      // this.
      store.delete(RunIds.folder(id));
      throw new FileNotFoundException("its record has been removed");
    }
    return register.takeFree(draft);
  }

  /** Frees the key if this run still has it. */
  public boolean release(String key, String id) throws IOException {
    return new Register(store, folder(key)).release(id);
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
