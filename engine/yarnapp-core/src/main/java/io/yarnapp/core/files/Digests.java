package io.yarnapp.core.files;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Files' SHA-256 digests, remembered across processes. An entry is tied to the inode and its change
 * time, which no write can leave alone, so a file with the same size and modification time is still
 * read again.
 */
final class Digests {
  private static final int MAX_ENTRIES = 20_000;

  /** File systems stamp coarsely: a write this soon after another may get the same time. */
  private static final long SETTLE_MILLIS = 2000;

  /** Smaller files are read faster than the memory is loaded. */
  private static final long MIN_BYTES = 32 << 10;

  private final Path file;
  private @Nullable Properties known;
  private boolean changed;

  Digests(Path file) {
    this.file = file;
  }

  /** Returns the memory in the user's cache folder. */
  static Digests ofUser() {
    String xdg = System.getenv("XDG_CACHE_HOME");
    Path cache =
        xdg == null || xdg.isEmpty()
            ? Paths.get(System.getProperty("user.home"), ".cache")
            : Paths.get(xdg);
    return new Digests(cache.resolve("yarnapp").resolve("digests"));
  }

  String of(Path path) throws IOException {
    if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return read(path);
    }
    long now = System.currentTimeMillis();
    Map<String, Object> is = Files.readAttributes(path, "unix:dev,ino,size,lastModifiedTime,ctime");
    if ((Long) requireNonNull(is.get("size")) < MIN_BYTES) {
      return read(path);
    }
    String stamp = new TreeMap<>(is).values() + " ";
    String entry = known().getProperty(path.toString(), "");
    if (entry.startsWith(stamp) && entry.length() == stamp.length() + 64) {
      return entry.substring(stamp.length());
    }
    String digest = read(path);
    if (now - ((FileTime) requireNonNull(is.get("ctime"))).toMillis() > SETTLE_MILLIS) {
      remember(path.toString(), stamp + digest);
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

  private static String read(Path path) throws IOException {
    return copy(path, null, count -> {});
  }

  /** Returns a file's digest, and copies the same bytes to the stream if there is one. */
  static String copy(Path path, @Nullable OutputStream out, LongConsumer progress)
      throws IOException {
    MessageDigest digest = Hashes.sha256();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = new FileInputStream(path.toFile())) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        digest.update(buffer, 0, count);
        if (out != null) {
          out.write(buffer, 0, count);
          progress.accept(count);
        }
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("Interrupted while reading " + path);
        }
      }
    }
    return Hashes.hex(digest.digest());
  }
}
