package io.yarnapp.core.files;

import io.yarnapp.core.Refusal;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipException;

/** What a launch learns from jars' manifests. */
final class JarManifests {
  private final SpecFiles.Remote remote;
  private final Set<String> found = new LinkedHashSet<>();

  JarManifests(SpecFiles.Remote remote) {
    this.remote = remote;
  }

  /** Refuses a jar that {@code java -jar} could not start. */
  void checkExecutable(String jar) throws IOException {
    Optional<Attributes> manifest = read(jar);
    // A stream does not find the manifest behind a start script. The node will.
    if (manifest
        .map(main -> main.getValue(Attributes.Name.MAIN_CLASS) == null)
        .orElse(!SpecFiles.isRemote(jar))) {
      throw new Refusal(
          "the manifest of "
              + jar
              + " names no Main-Class; name a class, and give the jar with jar() or --jar");
    }
  }

  /**
   * Returns the entries, each followed by what its {@code Class-Path} names, in the JVM's order. As
   * there, a missing one is passed over.
   */
  Set<String> withClassPaths(Collection<String> entries) throws IOException {
    for (String entry : entries) {
      if (found.add(entry) && !new File(entry).isDirectory()) {
        String named =
            read(entry).map(main -> main.getValue(Attributes.Name.CLASS_PATH)).orElse("");
        for (StringTokenizer items = new StringTokenizer(named); items.hasMoreTokens(); ) {
          withClassPaths(resolve(entry, items.nextToken()));
        }
      }
    }
    return found;
  }

  private List<String> resolve(String jar, String item) throws IOException {
    String path;
    try {
      path = URLDecoder.decode(item.replaceFirst("^file:", "").replace("+", "%2B"), "UTF-8");
    } catch (IllegalArgumentException malformed) {
      return Collections.emptyList();
    }
    if (SpecFiles.isRemote(jar)) {
      return path.startsWith("/") || path.contains(":") || !path.endsWith(".jar")
          ? Collections.emptyList()
          : remote.jars(jar.replaceFirst("[^/]*$", "") + path);
    }
    Path real = Paths.get(jar).toRealPath();
    Path target = real.resolveSibling(path).normalize();
    // The jar's own folder may be a home, with anything in it.
    boolean usable =
        Files.isDirectory(target)
            ? path.endsWith("/") && !real.startsWith(target)
            : Files.isRegularFile(target);
    return usable ? Collections.singletonList(target.toString()) : Collections.emptyList();
  }

  private Optional<Attributes> read(String jar) throws IOException {
    try {
      if (SpecFiles.isRemote(jar)) {
        try (InputStream bytes = remote.open(jar);
            JarInputStream in = new JarInputStream(bytes, false)) {
          return Optional.ofNullable(in.getManifest()).map(Manifest::getMainAttributes);
        }
      }
      try (JarFile file = new JarFile(jar, false)) {
        return Optional.ofNullable(file.getManifest()).map(Manifest::getMainAttributes);
      }
    } catch (ZipException e) {
      throw new Refusal("this is not a whole jar: " + jar, e);
    }
  }
}
