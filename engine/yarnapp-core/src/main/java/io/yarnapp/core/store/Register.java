package io.yarnapp.core.store;

import java.io.IOException;

/**
 * A name that has one holder at a time: a folder with one empty folder in it. Since a holder's id
 * is never reused, renaming or removing the inner folder is a compare-and-set.
 */
public final class Register {
  private final Store store;
  private final String folder;

  public Register(Store store, String folder) {
    this.store = store;
    this.folder = folder;
  }

  /** Passes it on, if the expected holder still has it. */
  public boolean pass(String expected, String id) throws IOException {
    return store.renameIfAbsent(folder + "/" + expected, folder + "/" + id);
  }

  /**
   * Prepares a first holder's taking, in a folder of its own, so that a crash leaves nothing that
   * would outlast that.
   */
  public String draft(String holdersFolder, String id) throws IOException {
    String draft = Store.draftBeside(holdersFolder + "/");
    store.makeFolder(draft + "/" + id);
    return draft;
  }

  /** Takes it with a {@link #draft}, if nobody has it. */
  public boolean takeFree(String draft) throws IOException {
    store.makeFolder(folder.substring(0, folder.lastIndexOf('/')));
    if (store.renameIfAbsent(draft, folder)) {
      return true;
    }
    store.delete(draft);
    // Whoever dies in release() leaves the folder empty.
    store.deleteIfEmpty(folder);
    return false;
  }

  /** Frees it if this holder still has it. */
  public boolean release(String id) throws IOException {
    boolean held = store.stat(folder + "/" + id).isPresent();
    store.deleteIfEmpty(folder + "/" + id);
    store.deleteIfEmpty(folder);
    return held;
  }
}
