package io.yarnapp.hadoop.startup;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.Jvms;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Decides when a class-data archive is made. Most of the start of a JVM of ours is the loading of
 * Hadoop's classes, which an archive spares it. The script that starts the JVM names the archive's
 * file, and gives it to the JVM unless it is absent or empty. An empty one says that making it has
 * failed.
 */
public final class ClassArchive {
  /**
   * Where a container's JVM lists the classes that it loads, for as long as there is no archive.
   */
  private static final String CLASS_LIST = "classes.list";

  /** An archive is large, so a node makes one only for a user who keeps coming. */
  private static final int STARTS_NEEDED = 3;

  private static final long RETRY_MILLIS = 86_400_000;

  private final Path file;
  private final String jars;
  private final boolean inUse;

  ClassArchive(Path file, String jars, boolean inUse) {
    this.file = file;
    this.jars = jars;
    this.inUse = inUse;
  }

  private static Optional<ClassArchive> ofThisJvm() {
    String file = System.getProperty("yarnapp.archive");
    // A JVM that refuses an archive, as one made for other jars, shares no classes at all.
    boolean inUse =
        Boolean.getBoolean("yarnapp.archive.given")
            && System.getProperty("java.vm.info", "").contains("sharing");
    return file == null
        ? Optional.empty()
        : Optional.of(
            new ClassArchive(
                Paths.get(file), System.getProperty("yarnapp.archive.jars", ""), inUse));
  }

  private static List<String> classPath() {
    return Arrays.asList(System.getProperty("java.class.path", "").split(File.pathSeparator, -1));
  }

  /**
   * In a container whose work is done: makes the archive for later ones, if that is due. It lies in
   * the NodeManager's cache beside yarnapp's jar, and goes when that does.
   */
  public static void keepForContainers() {
    ofThisJvm().ifPresent(archive -> archive.keepFrom(Paths.get(CLASS_LIST)));
  }

  void keepFrom(Path classList) {
    try {
      if (inUse) {
        Shortcut.CLASS_ARCHIVE.tookEffect();
      } else if (isDue()) {
        if (!Files.exists(classList)) {
          Files.deleteIfExists(file);
        } else if (countStart() >= STARTS_NEEDED && LocalFiles.hasRoomToSpare(classList)) {
          new ClassArchiveMaker(file, jars).makeFrom(classList);
        }
      }
    } catch (IOException | InterruptedException e) {
      Log.recovered("Cannot keep " + file, e);
    }
  }

  /**
   * At the start of a command: has the archive made, if that is due. It takes 10 s or more, which
   * only a checkout waits for: an installation may be new at every start.
   *
   * @param lister a main class that loads the classes that commands need
   * @param beforeWaiting called if this command is going to wait
   */
  public static void keepForCommands(Class<?> lister, Runnable beforeWaiting) {
    ClassArchive archive = ofThisJvm().orElse(null);
    try {
      if (archive != null && !"never".equals(System.getenv("YARNAPP_BUILD")) && archive.isDue()) {
        boolean wait = Boolean.getBoolean("yarnapp.checkout");
        if (wait) {
          beforeWaiting.run();
        }
        new ClassArchiveMaker(archive.file, archive.jars).startApart(lister, wait);
      }
    } catch (IOException | InterruptedException e) {
      Log.recovered("Cannot have the classes archived", e);
    }
  }

  boolean isDue() throws IOException {
    if (inUse || !Files.isWritable(Files.createDirectories(requireNonNull(file.getParent())))) {
      return false;
    }
    File known = file.toFile();
    return !known.exists()
        || (known.length() == 0 && System.currentTimeMillis() - known.lastModified() > RETRY_MILLIS)
        || hasInputChangedSince(known.lastModified());
  }

  /**
   * A package manager gives files their old modification times, so this goes by the inode's own.
   */
  private boolean hasInputChangedSince(long time) throws IOException {
    List<String> inputs = new ArrayList<>(classPath());
    inputs.add(Jvms.OWN_LAUNCHER);
    for (String input : inputs) {
      if (new File(input).isFile()
          && ((FileTime) Files.getAttribute(Paths.get(input), "unix:ctime")).toMillis() > time) {
        return true;
      }
    }
    return false;
  }

  private long countStart() throws IOException {
    return Files.size(
        Files.write(
            Paths.get(file + ".starts"),
            new byte[1],
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND));
  }
}
