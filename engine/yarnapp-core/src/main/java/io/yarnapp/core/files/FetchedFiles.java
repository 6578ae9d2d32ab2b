package io.yarnapp.core.files;

import io.yarnapp.core.LocalFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts {@link CollectedFiles} into a caller's folder. They are unpacked apart and then moved, so
 * that a broken transfer changes nothing and no link, in the tar or in the folder, can lead one
 * elsewhere.
 */
public final class FetchedFiles {
  private FetchedFiles() {}

  /** Returns the files in their new places. The folder must exist. */
  public static List<Path> unpack(InputStream tar, Path folder) throws IOException {
    Path apart = Files.createTempDirectory(folder, ".yarnapp-fetch");
    try {
      TarCommand.extract(out -> LocalFiles.copy(tar, out), apart);
      List<Path> files = new ArrayList<>();
      check(apart, folder, true, files);
      move(apart, folder);
      return files;
    } finally {
      LocalFiles.deleteTree(apart);
    }
  }

  private static void check(Path from, Path to, boolean targetExists, List<Path> files)
      throws IOException {
    for (Path source : LocalFiles.children(from)) {
      Path target = to.resolve(source.getFileName());
      BasicFileAttributes is =
          Files.readAttributes(source, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      boolean taken = targetExists && Files.exists(target, LinkOption.NOFOLLOW_LINKS);
      if (taken && is.isDirectory() != Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS)) {
        throw new IOException(
            (is.isDirectory() ? "a file or a link" : "a folder") + " is in the way: " + target);
      } else if (is.isDirectory()) {
        check(source, target, taken, files);
      } else if (is.isRegularFile()) {
        files.add(target);
      } else {
        throw new IOException("the record holds what is no plain file: " + target);
      }
    }
  }

  private static void move(Path from, Path to) throws IOException {
    for (Path source : LocalFiles.children(from)) {
      Path target = to.resolve(source.getFileName());
      if (Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS)) {
        move(source, target);
      } else {
        Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }
}
