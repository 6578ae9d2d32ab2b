package io.yarnapp.core.files;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.entry.ShippedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Gives a program copies of its files, so that nothing it does to them reaches another run. */
public final class ProgramFiles {
  private ProgramFiles() {}

  /**
   * Copies a shipped file or folder, or unpacks a shipped archive.
   *
   * @param source where the file lies on this machine
   * @param target a name that is not taken
   */
  public static void make(ShippedFile shipped, Path source, Path target) throws IOException {
    if (shipped.kind == ShippedFile.Kind.ARCHIVE) {
      Archives.unpack(source, Files.createDirectory(target));
    } else if (Files.isDirectory(source)) {
      FolderTree tree = new FolderTree(source);
      TarCommand.extract(tree::writeTar, Files.createDirectory(target));
      if (SpecFiles.isRemote(shipped.location)) {
        // Its modes are only those of the node's cache.
        makeExecutable(target);
        removeHadoopsChecksums(target);
      }
    } else {
      // Files are cached by content alone, and any may be a script.
      Files.setPosixFilePermissions(Files.copy(source, target), LocalFiles.OWNER_ALONE);
    }
    LocalFiles.unlock(target);
  }

  /** Gives the owner all rights to everything in a folder. */
  public static void makeExecutable(Path folder) throws IOException {
    for (Path child : LocalFiles.children(folder)) {
      if (!Files.isSymbolicLink(child)) {
        LocalFiles.unlock(child);
      }
      if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        makeExecutable(child);
      }
    }
  }

  /** Hadoop puts a file {@code .NAME.crc} beside each file that it fetches to a local disk. */
  private static void removeHadoopsChecksums(Path folder) throws IOException {
    for (Path child : LocalFiles.children(folder)) {
      if (Files.isDirectory(child)) {
        removeHadoopsChecksums(child);
      } else {
        Files.deleteIfExists(folder.resolve("." + child.getFileName() + ".crc"));
      }
    }
  }
}
