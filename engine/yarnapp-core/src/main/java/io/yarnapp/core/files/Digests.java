package io.yarnapp.core.files;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.store.Store;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The digests of files and folders, remembered across processes. An entry is tied to a {@link
 * FileStamp}, so a file with the same size and modification time is still read again after a write.
 */
final class Digests {
  private static final int MAX_ENTRIES = 20_000;

  /** File systems stamp coarsely: a write this soon after another may get the same time. */
  private static final long SETTLE_MILLIS = 2000;

  /** Smaller files are read faster than the memory is loaded. */
  private static final long MIN_BYTES = 32 << 10;

  /** The memory in the user's cache folder. */
  static final Digests OF_USER = ofUser();

  private final Path file;
  private @Nullable Properties known;
  private boolean changed;

  Digests(Path file) {
    this.file = file;
  }

  private static Digests ofUser() {
    String xdg = System.getenv("XDG_CACHE_HOME");
    Path cache =
        xdg == null || xdg.isEmpty()
            ? Paths.get(System.getProperty("user.home"), ".cache")
            : Paths.get(xdg);
    return new Digests(cache.resolve("yarnapp").resolve("digests"));
  }

  Digest of(Path file) throws IOException {
    FileStat is = FileStat.of(file);
    Store.Content content = out -> copy(file, out);
    return is.size < MIN_BYTES
        ? Digest.of(content)
        : of(file, new FileStamp().add("", is), content);
  }

  /** Returns the digest of what a file or folder with this stamp gives. */
  Digest of(Path path, FileStamp stamp, Store.Content content) throws IOException {
    boolean settled = System.currentTimeMillis() - stamp.lastChange() > SETTLE_MILLIS;
    String prefix = stamp.text() + " ";
    String entry = known().getProperty(path.toString(), "");
    if (entry.startsWith(prefix) && entry.length() == prefix.length() + Digest.TEXT_LENGTH) {
      return new Digest(entry.substring(prefix.length()));
    }
    Digest digest = Digest.of(content);
    if (settled) {
      remember(path.toString(), prefix + digest.text);
    }
    return digest;
  }

  /** Writes new entries for the next process. Losing them costs only time. */
  synchronized void save() {
    if (!changed) {
      return;
    }
    changed = false;
    try {
      Path draft =
          Files.createTempFile(
              LocalFiles.createPrivate(requireNonNull(file.getParent())), "digests", "");
      try (OutputStream out = Files.newOutputStream(draft)) {
        known().store(out, null);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Log.recovered("Cannot save " + file, e);
    }
  }

  private synchronized void remember(String path, String entry) {
    if (known().size() >= MAX_ENTRIES) {
      known().clear();
    }
    known().setProperty(path, entry);
    changed = true;
  }

  private synchronized Properties known() {
    if (known == null) {
      known = new Properties();
      try (InputStream in = new FileInputStream(file.toFile())) {
        known.load(in);
      } catch (FileNotFoundException none) {
        // The first launch of this user.
      } catch (IOException | IllegalArgumentException e) {
        Log.recovered("Cannot read " + file, e);
      }
    }
    return known;
  }

  static void copy(Path file, OutputStream out) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      LocalFiles.copy(in, out);
    }
  }
}
