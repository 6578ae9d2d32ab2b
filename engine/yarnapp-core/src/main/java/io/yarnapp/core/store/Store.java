package io.yarnapp.core.store;

import io.yarnapp.core.Hashes;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;

/**
 * A folder of records that can be changed. After an {@link IOException} a change may or may not
 * have happened.
 */
public abstract class Store implements ReadableStore {
  private static final String DRAFT = ".draft-";

  /** Returns whether a folder's owner commonly has a quota of files and folders, as on HDFS. */
  public boolean hasNameQuotas() {
    return true;
  }

  /** Opens a new file, whose folder must exist. A flush makes its bytes visible to readers. */
  public abstract OutputStream write(String path) throws IOException;

  /** Opens an existing file at its end, taking it over from a writer that failed. */
  public abstract OutputStream append(String path) throws IOException;

  /** Sets a file's modification time. */
  public abstract void touch(String path, long time) throws IOException;

  /** Sets a file's access time and leaves its modification time alone. */
  public abstract void markUsed(String path, long time) throws IOException;

  /** Creates a folder and its missing parents. */
  public abstract void makeFolder(String folder) throws IOException;

  /**
   * Renames a file or folder; of those who race for one source or one target, one wins.
   *
   * @return false if the source is absent or the target is taken
   */
  public abstract boolean renameIfAbsent(String from, String to) throws IOException;

  /**
   * Renames a file in one step, over any that is there.
   *
   * @return false if the source or the target's folder is absent
   */
  public abstract boolean renameReplacing(String from, String to) throws IOException;

  /** Removes a file, or a folder with all in it, in one step; false if it was absent. */
  public abstract boolean delete(String path) throws IOException;

  /** Removes a folder if it is empty, in one step. */
  public abstract void deleteIfEmpty(String folder) throws IOException;

  /** Publishes a whole file unless the path is taken. Its folder must exist. */
  public final boolean create(String path, Content content) throws IOException {
    String draft = draft(path, content);
    if (renameIfAbsent(draft, path)) {
      return true;
    }
    delete(draft);
    return false;
  }

  /** Publishes a whole file in place of any that is there. Its folder must exist. */
  public final void replace(String path, Content content) throws IOException {
    if (!renameReplacing(draft(path, content), path)) {
      throw new FileNotFoundException(locate(path));
    }
  }

  /**
   * Returns the time of day by the clock that stamps the store's files, which all hosts share. It
   * writes in a folder, which must exist.
   */
  public final long now(String folder) throws IOException {
    String draft = draft(folder + "/", out -> {});
    try {
      return stat(draft).orElseThrow(() -> new FileNotFoundException(locate(draft))).modified;
    } finally {
      delete(draft);
    }
  }

  /** Returns an unused name beside a path, under which something can be prepared. */
  public static String draftBeside(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1) + DRAFT + Hashes.nonce();
  }

  /** Returns whether a path or a name is one of {@link #draftBeside}. */
  public static boolean isDraft(String path) {
    return path.startsWith(DRAFT, path.lastIndexOf('/') + 1);
  }

  /** Returns whether an error says that a quota is used up. */
  public boolean isOverQuota(Throwable error) {
    return false;
  }

  private String draft(String path, Content content) throws IOException {
    String draft = draftBeside(path);
    try (OutputStream out = write(draft)) {
      content.writeTo(out);
    } catch (IOException | RuntimeException e) {
      discard(draft, e);
      throw e;
    }
    return draft;
  }

  private void discard(String draft, Exception cause) {
    // An interrupt is a common cause, and would fail the removal too.
    boolean interrupted = Thread.interrupted();
    try {
      delete(draft);
    } catch (IOException e) {
      cause.addSuppressed(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Writes a file's bytes. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** A file's or folder's attributes. Times are in milliseconds. */
  public static final class Item {
    public final String name;
    public final long size;
    public final long modified;
    public final long used;

    public Item(String name, long size, long modified, long accessed) {
      this.name = name;
      this.size = size;
      this.modified = modified;
      this.used = Math.max(modified, accessed);
    }

    /** Returns whether somebody is preparing this, or died doing so. */
    public boolean isDraft() {
      return Store.isDraft(name);
    }
  }
}
