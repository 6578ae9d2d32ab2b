package io.yarnapp.core;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** File operations on this host's disk that the JDK lacks. */
public final class LocalFiles {
  public static final Set<PosixFilePermission> OWNER_ALONE =
      Collections.unmodifiableSet(PosixFilePermissions.fromString("rwx------"));

  /** Takes any bytes and keeps none. */
  public static final OutputStream NOWHERE =
      new OutputStream() {
        @Override
        public void write(int b) {}

        @Override
        public void write(byte[] bytes, int offset, int length) {}
      };

  private LocalFiles() {}

  /** Removes a file or a folder with all in it, without following links. Absence is no error. */
  public static void deleteTree(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      unlock(path);
      for (Path child : children(path)) {
        deleteTree(child);
      }
    }
    Files.deleteIfExists(path);
  }

  /** Returns a folder's entries in order of name; none if it is absent. */
  public static List<Path> children(Path folder) throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        children.add(entry);
      }
    } catch (NoSuchFileException absent) {
      return children;
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    Collections.sort(children);
    return children;
  }

  /** Returns a file's content, if the file exists. */
  public static Optional<byte[]> read(Path file) throws IOException {
    try {
      return Optional.of(Files.readAllBytes(file));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    }
  }

  /** Lets the owner change a folder and every folder in it, as their removal needs. */
  public static void unlockFolders(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      unlock(path);
      for (Path child : children(path)) {
        unlockFolders(child);
      }
    }
  }

  /** Gives the owner all rights to a file or folder, and leaves those of others as they are. */
  public static void unlock(Path path) throws IOException {
    Set<PosixFilePermission> rights = Files.getPosixFilePermissions(path);
    if (rights.addAll(OWNER_ALONE)) {
      Files.setPosixFilePermissions(path, rights);
    }
  }

  /** Creates a folder and its missing parents for their owner alone. */
  public static Path createPrivate(Path folder) throws IOException {
    return Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ALONE));
  }

  /** Copies the rest of a stream; Java 8 has no {@code transferTo}. */
  public static void copy(InputStream from, OutputStream to) throws IOException {
    byte[] buffer = new byte[1 << 16];
    for (int count; (count = from.read(buffer)) >= 0; ) {
      to.write(buffer, 0, count);
    }
  }

  /** Reads the rest of a stream and closes it. */
  public static byte[] drain(InputStream from) throws IOException {
    try (InputStream in = from) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      copy(in, bytes);
      return bytes.toByteArray();
    }
  }

  /**
   * Returns whether a file's disk has room for what only saves time. A NodeManager does not count
   * such files, and gives a disk up at 90%.
   */
  public static boolean hasRoomToSpare(Path file) {
    File disk = file.toFile();
    return disk.getUsableSpace() >= 0.15 * disk.getTotalSpace();
  }
}
