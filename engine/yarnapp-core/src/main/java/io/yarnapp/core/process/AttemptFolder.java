package io.yarnapp.core.process;

import static java.util.Objects.requireNonNull;

import io.yarnapp.Channel;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.files.ProgramFiles;
import io.yarnapp.core.files.SpecFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Manifest;

/**
 * An attempt's private folder on its node. It is filled before the claim, which that may not need.
 */
public final class AttemptFolder {
  /** Linux takes 128 KiB in one argument or variable, and the host's class path follows. */
  private static final int MAX_CLASS_PATH = 64 << 10;

  /** A link this short fits into its inode, and so is made and removed several times faster. */
  private static final int SHORT_LINK = 59;

  private final Path folder;

  public AttemptFolder(Path folder) {
    this.folder = folder;
  }

  /** Returns the program's working directory. */
  public Path work() {
    return folder.resolve("work");
  }

  /** Returns the file to which the program may append results. */
  public Path results() {
    return folder.resolve("results");
  }

  Path input() {
    return folder.resolve("stdin");
  }

  Path temporary() {
    return folder.resolve("tmp");
  }

  Path pipe(Channel channel) {
    return folder.resolve(Texts.nameOf(channel) + ".pipe");
  }

  /**
   * Gives the program its own files. Jars and input that the host has fetched, and so watches over,
   * are linked.
   *
   * @param sources where each of the files lies on this machine
   * @throws Refusal if one cannot be had
   */
  public void fill(List<ShippedFile> shippedFiles, List<Path> sources) {
    Set<Path> made = new HashSet<>();
    for (int i = 0; i < shippedFiles.size(); i++) {
      ShippedFile shipped = shippedFiles.get(i);
      try {
        Path source = sources.get(i);
        boolean isJar = shipped.kind == ShippedFile.Kind.JAR;
        // A jar's number keeps the class path short, and free of any colon in the jar's own path.
        boolean isInput = shipped.kind == ShippedFile.Kind.INPUT;
        Path target = isJar ? jar(i) : isInput ? input() : work().resolve(shipped.name);
        Path parent = requireNonNull(target.getParent());
        if (made.add(parent)) {
          Files.createDirectories(parent);
        }
        if ((isJar || isInput) && SpecFiles.isRemote(shipped.location)) {
          Path relative = parent.relativize(source);
          Files.createSymbolicLink(
              target, relative.toString().length() <= SHORT_LINK ? relative : source);
        } else {
          ProgramFiles.make(shipped, source, target);
        }
      } catch (IOException e) {
        throw new Refusal(
            String.format(
                "cannot %s \"%s\" from %s: %s",
                shipped.kind == ShippedFile.Kind.ARCHIVE ? "unpack" : "copy",
                shipped.shownName(),
                shipped.location,
                Texts.cause(e)),
            e);
      }
    }
  }

  /** Returns the class path entries for the jars that {@link #fill} has put here. */
  List<String> classPath(List<ShippedFile> shippedFiles) throws IOException {
    List<String> entries = new ArrayList<>();

    for (int i = 0; i < shippedFiles.size(); i++) {
      if (shippedFiles.get(i).kind == ShippedFile.Kind.JAR) {
        entries.add(jar(i).toString());
      }
    }
    if (entries.stream().mapToInt(String::length).sum() < MAX_CLASS_PATH) {
      return Collections.unmodifiableList(entries);
    }

    Path all = folder.resolve("lib/all.jar");
    ClassPaths.writeJar(all, new Manifest(), ClassPaths.urlsOf(entries));
    return Collections.singletonList(all.toString());
  }

  /** Returns the jar that a JVM is started with in place of an executable one. */
  Path starter() {
    return folder.resolve("lib/starter.jar");
  }

  Path restOfClassPath() {
    return folder.resolve("rest.jar");
  }

  Path hostJars() {
    return folder.resolve("host.jar");
  }

  Path classPathList() {
    return folder.resolve("class-path");
  }

  Path jar(int index) {
    return folder.resolve(jarName(index));
  }

  /** Returns a jar's path within the folder, which is also its relative URL. */
  static String jarName(int index) {
    return "lib/" + index + ".jar";
  }
}
