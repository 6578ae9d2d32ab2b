package io.yarnapp.core.record;

import io.yarnapp.Channel;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.CheckpointFile;
import io.yarnapp.core.entry.Progress;
import io.yarnapp.core.store.ContentUnavailable;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/**
 * Writes what an attempt keeps beside the journal. Only its own supervisor does, so one that has
 * been superseded cannot disturb its successor.
 */
public final class AttemptFiles extends AttemptReader {
  private final Store store;
  private final RunRecord run;
  private final int attempt;

  AttemptFiles(Store store, RunRecord run, Claim claim) {
    super(store, run.id(), claim);
    this.store = store;
    this.run = run;
    this.attempt = claim.attempt;
  }

  /** Shows that the supervisor is alive, in one call to the file system. */
  public void beat(long now) throws IOException {
    store.touch(claimPath(), now);
  }

  /** Notes that the program has been stopped, and that its supervisor will store no ending. */
  public void markStopped() throws IOException {
    markStopped(store, run.id(), attempt);
  }

  /** As the other form, for a process that has not read the journal. */
  public static void markStopped(Store store, String id, int attempt) throws IOException {
    if (!store.stat(path(id, STOPPED, attempt)).isPresent()) {
      store.write(path(id, STOPPED, attempt)).close();
    }
  }

  public void saveProgress(Progress progress) throws IOException {
    store.replace(path(STATUS), progress.toFields()::writeTo);
  }

  public void saveCheckpoint(String value) throws IOException {
    store.replace(path(CHECKPOINT), CheckpointFile.of(run.format(), value));
  }

  /**
   * Writes the tar of the collected files, and returns its length. It counts only once an ending
   * has that.
   */
  public long saveCollected(Store.Content tar, boolean again) throws IOException {
    if (again) {
      discardCollected();
    }
    try (OutputStream out = store.write(path(COLLECTED))) {
      tar.writeTo(out);
    }
    return store.length(path(COLLECTED));
  }

  public void discardCollected() throws IOException {
    store.delete(path(COLLECTED));
  }

  /** Opens the output file for its first bytes, or again after a write has failed. */
  public OutputStream writeOutput(Channel channel, boolean again) throws IOException {
    String path = path(Texts.nameOf(channel));
    return again && store.stat(path).isPresent() ? store.append(path) : store.write(path);
  }

  /**
   * Returns whether a write has met a removed folder, a full quota or the loss of the file, which
   * waiting does not mend.
   */
  public boolean isLasting(@Nullable Throwable error) {
    return error != null
        && (error instanceof FileNotFoundException
            || error instanceof NoSuchFileException
            || error instanceof ContentUnavailable
            || store.isOverQuota(error)
            || isLasting(error.getCause()));
  }
}
