package io.yarnapp.hadoop.container;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.files.Archives;
import io.yarnapp.core.files.FileStamp;
import io.yarnapp.hadoop.storage.ClusterFiles;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The files that a pool's worker has fetched. Past its size, those that have gone unused longest
 * are removed, but never during the run that has asked for them.
 */
final class WorkerCache {
  private static final int MAX_FILES = 5000;

  private final Path folder;
  private final long maxBytes;

  /** Each has a folder of its own, by its location and version. */
  private final Map<String, Cached> cached = new LinkedHashMap<>(16, 0.75f, true);

  private long fetches;

  WorkerCache(Path folder, long maxBytes) {
    this.folder = folder;
    this.maxBytes = maxBytes;
  }

  /**
   * Returns a file as it was shipped; for a compressed archive, if there is room, as a plain tar.
   *
   * @param immutable whether its location stands for its content
   */
  Path get(ShippedFile shipped, boolean immutable, ClusterFiles files) throws IOException {
    try {
      // The version is what a NodeManager would go by.
      String key =
          shipped.location
              + (immutable ? "" : " " + files.status(shipped.location).getModificationTime());
      Cached entry =
          cached.computeIfAbsent(
              key,
              absent ->
                  new Cached(
                      folder.resolve(fetches++ + "/file" + Archives.suffix(shipped.location))));
      if (!entry.isAsFetched()) {
        Files.createDirectories(entry.folder());
        // A write that meets a full disk would pass for an outage.
        if (files.status(shipped.location).getLen() >= folder.toFile().getUsableSpace()) {
          throw new FileSystemException(
              folder.toString(), null, "the node's disk has no room for it");
        }
        SealedFiles.fetch(files, shipped.location, entry.file);
        entry.stamp = FileStamp.of(entry.file);
        entry.bytes = -1;
      }
      if (shipped.kind != ShippedFile.Kind.ARCHIVE) {
        return entry.file;
      }
      entry.bytes = -1;
      return SealedFiles.uncompressed(entry.file);
    } catch (IOException e) {
      if (SealedFiles.isPassing(e)) {
        throw e;
      }
      throw new Refusal(
          "cannot fetch \""
              + shipped.shownName()
              + "\" from "
              + shipped.location
              + ": "
              + Texts.cause(e),
          e);
    }
  }

  /** Call it between runs. */
  void trim() throws IOException {
    long bytes = 0;
    for (Cached entry : cached.values()) {
      bytes += entry.bytes();
    }
    for (Iterator<Cached> oldest = cached.values().iterator();
        bytes > maxBytes || cached.size() > MAX_FILES;
        oldest.remove()) {
      Cached entry = oldest.next();
      bytes -= entry.bytes();
      LocalFiles.deleteTree(entry.folder());
    }
  }

  private static final class Cached {
    final Path file;

    /** Negative until its folder has been measured. */
    long bytes = -1;

    String stamp = "";

    Cached(Path file) {
      this.file = file;
    }

    Path folder() {
      return requireNonNull(file.getParent());
    }

    boolean isAsFetched() {
      try {
        return !stamp.isEmpty() && FileStamp.of(file).equals(stamp);
      } catch (IOException | Refusal changed) {
        return false;
      }
    }

    long bytes() {
      if (bytes < 0) {
        bytes = org.apache.hadoop.fs.FileUtil.getDU(folder().toFile());
      }
      return bytes;
    }
  }
}
