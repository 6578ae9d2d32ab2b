package io.yarnapp.core.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Refusal;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Copies folders and the contents of zip files on this host's disk. */
public final class Trees {
  private Trees() {}

  /** Copies a file or a folder as a NodeManager would leave it: read-only and executable. */
  static void copy(Path source, Path target) throws IOException {
    try (Stream<Path> walk = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
      for (Path from : walk.collect(toList())) {
        Path to = target.resolve(source.relativize(from).toString()).normalize();
        if (!to.startsWith(target)) {
          throw new IOException("An entry lies outside its archive: " + from);
        } else if (Files.isDirectory(from)) {
          Files.createDirectories(to);
        } else {
          Files.setPosixFilePermissions(
              Files.copy(from, to), PosixFilePermissions.fromString("r-x------"));
        }
      }
    }
  }

  /** Unpacks a zip or jar into a new folder. */
  public static void unzip(Path archive, Path target) throws IOException {
    try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(archive, (ClassLoader) null)) {
      copy(zip.getPath("/"), target);
    } catch (ProviderNotFoundException | ZipException e) {
      throw new IOException("Cannot unpack " + archive + ": it is not a zip file");
    }
  }

  /** Returns whether a folder or a zip has a name in it that is not ASCII; false for a tar. */
  static boolean hasWideNames(Path tree) throws IOException {
    Predicate<String> wide = name -> name.chars().anyMatch(c -> c > 127);
    if (Files.isDirectory(tree)) {
      try (Stream<Path> walk = Files.walk(tree, FileVisitOption.FOLLOW_LINKS)) {
        return walk.map(path -> tree.relativize(path).toString()).anyMatch(wide);
      }
    }
    if (!Sources.archiveSuffix(tree.toString()).matches("\\.(zip|jar)")) {
      return false;
    }
    try (ZipFile zip = new ZipFile(tree.toFile(), ISO_8859_1)) {
      return zip.stream().map(ZipEntry::getName).anyMatch(wide);
    } catch (ZipException e) {
      throw new Refusal("this is not a zip file: " + tree, e);
    }
  }
}
