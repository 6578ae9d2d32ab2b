package io.yarnapp.core.files;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.util.Map;

/** What one call of {@code stat} says of a file. */
final class FileStat {
  private static final int TYPE = 0170000;

  final int mode;
  final long size;
  final long modified;

  /** When the inode last changed. No program can set this, and every change of the file does. */
  final long changed;

  private final Map<String, Object> all;

  private FileStat(Map<String, Object> all) {
    this.all = all;
    mode = (Integer) get("mode");
    size = (Long) get("size");
    modified = ((FileTime) get("lastModifiedTime")).toMillis();
    changed = ((FileTime) get("ctime")).toMillis();
  }

  static FileStat of(Path path, LinkOption... options) throws IOException {
    return new FileStat(
        Files.readAttributes(path, "unix:mode,size,lastModifiedTime,ctime,dev,ino", options));
  }

  static boolean isLink(int mode) {
    return (mode & TYPE) == 0120000;
  }

  boolean isFolder() {
    return (mode & TYPE) == 0040000;
  }

  boolean isFile() {
    return (mode & TYPE) == 0100000;
  }

  /** Adds all that tells this state of the file from any other. */
  void addTo(MessageDigest stamp) {
    stamp.update(
        ByteBuffer.allocate(44)
            .putInt(mode)
            .putLong(size)
            .putLong(modified)
            .putLong(((FileTime) get("ctime")).to(NANOSECONDS))
            .putLong((Long) get("dev"))
            .putLong((Long) get("ino"))
            .array());
  }

  private Object get(String attribute) {
    return requireNonNull(all.get(attribute));
  }
}
