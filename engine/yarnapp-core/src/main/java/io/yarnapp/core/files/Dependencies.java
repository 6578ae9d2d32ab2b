package io.yarnapp.core.files;

import static java.util.Objects.requireNonNull;

import io.yarnapp.AppSpec;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.internal.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Picks from a caller's class path what has to be shipped. */
final class Dependencies {
  private static final Pattern ENGINE_JAR = Pattern.compile("yarnapp-(api|core|hadoop)-\\d.*");

  private Dependencies() {}

  static List<String> of(AppSpec spec, SpecFiles.Remote remote) throws IOException {
    List<String> entries = new ArrayList<>();
    for (String entry : spec.dependencies()) {
      Path path = Paths.get(entry);
      for (Path file :
          entry.endsWith("/*")
              ? LocalFiles.children(requireNonNull(path.getParent()))
              : Collections.singletonList(path)) {
        boolean usable =
            Files.isDirectory(file)
                ? (file.equals(path) && isLibrary(file))
                : (Files.isRegularFile(file) && SpecFiles.isJar(file));
        if (usable && isLacking(file.toString(), spec, remote)) {
          entries.add(file.toString());
        }
      }
    }
    List<String> all = new ArrayList<>(new JarManifests(remote).withClassPaths(entries));
    all.removeIf(entry -> !isLacking(entry, spec, remote));
    return all;
  }

  private static boolean isLacking(String entry, AppSpec spec, SpecFiles.Remote remote) {
    return !ENGINE_JAR.matcher(FileNames.last(entry)).matches()
        && (spec.isolated() || !remote.provides(entry));
  }

  /**
   * The current folder and the cluster's configuration are on many a class path, and hold what must
   * not travel.
   */
  private static boolean isLibrary(Path folder) {
    return !Files.exists(folder.resolve("core-site.xml"))
        && !Files.exists(folder.resolve("yarn-site.xml"))
        && !folder.normalize().equals(Paths.get("").toAbsolutePath());
  }
}
