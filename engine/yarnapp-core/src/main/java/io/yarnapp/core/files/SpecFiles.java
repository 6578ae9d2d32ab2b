package io.yarnapp.core.files;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.ShippedFile;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Turns a spec's locations into files, and refuses those that are wrong before any upload. */
public final class SpecFiles {
  /** Each file is named in the submission, and ZooKeeper stores at most 1 MiB of that. */
  private static final int MAX_FILES = 2000;

  private static final Pattern URI_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");

  /** Refuses every location that is not on this machine. */
  private static final Remote LOCAL_ONLY =
      new Remote() {
        @Override
        public List<String> jars(String location) {
          return Collections.singletonList(file(location));
        }

        @Override
        public String file(String location) {
          throw new Refusal("this backend reads only this machine's files: " + location);
        }
      };

  private SpecFiles() {}

  /** As {@link #of}, for a backend that runs programs on this machine and so uploads nothing. */
  public static List<ShippedFile> onThisMachine(AppSpec spec, boolean addHolder)
      throws IOException {
    List<ShippedFile> all = of(spec, LOCAL_ONLY, addHolder);
    for (ShippedFile shipped : all) {
      Path path = Paths.get(shipped.location);
      if (shipped.kind == ShippedFile.Kind.ARCHIVE) {
        Archives.check(path);
      } else if (Files.isDirectory(path)) {
        new FolderTree(path).checkReadable();
      }
    }
    return all;
  }

  /**
   * Returns what the spec ships, in class path order. The jar or folder that holds the program's
   * class is added only on request.
   */
  public static List<ShippedFile> of(AppSpec spec, Remote remote, boolean addHolder)
      throws IOException {
    Set<String> jars = new LinkedHashSet<>();
    for (String location : spec.jars()) {
      List<String> found = isRemote(location) ? remote.jars(location) : localJars(local(location));
      if (found.isEmpty()) {
        throw new Refusal("no jar was found at " + location);
      }
      jars.addAll(found);
    }
    List<ShippedFile> all = new ArrayList<>();
    jars.forEach(jar -> all.add(new ShippedFile(ShippedFile.Kind.JAR, "", jar)));
    if (!spec.isCommand()) {
      Optional<Path> holder = ProgramClass.check(spec, jars);
      if (holder.isPresent() && addHolder) {
        // Behind jars on the cluster, which may hold the class too.
        all.add(
            jars.stream().anyMatch(SpecFiles::isRemote) ? all.size() : 0,
            new ShippedFile(ShippedFile.Kind.JAR, "", holder.get().toString()));
      }
    }
    for (Map.Entry<String, String> file : spec.files().entrySet()) {
      all.add(
          new ShippedFile(ShippedFile.Kind.FILE, file.getKey(), existing(file.getValue(), remote)));
    }
    for (Map.Entry<String, String> archive : spec.archives().entrySet()) {
      String location = existing(archive.getValue(), remote);
      if (Archives.suffix(location).isEmpty() || new File(location).isDirectory()) {
        throw new Refusal(
            "an archive must be a zip, jar, tar, tar.gz or tgz file, and be named so: " + location);
      }
      all.add(new ShippedFile(ShippedFile.Kind.ARCHIVE, archive.getKey(), location));
    }
    if (all.size() > MAX_FILES) {
      throw new Refusal(
          "a run may ship at most " + MAX_FILES + " files; put them in an archive: " + all.size());
    }
    return all;
  }

  /** Returns whether a location is on another file system than this machine's. */
  public static boolean isRemote(String location) {
    return URI_SCHEME.matcher(location).lookingAt() && !location.startsWith("file:");
  }

  private static Path local(String location) {
    try {
      String path = location.startsWith("file:") ? new URI(location).getPath() : location;
      return Paths.get(path).toAbsolutePath();
    } catch (URISyntaxException | InvalidPathException e) {
      throw new Refusal("this is not a valid location: " + e.getMessage(), e);
    }
  }

  private static String existing(String location, Remote remote) throws IOException {
    if (isRemote(location)) {
      return remote.file(location);
    }
    return readable(local(location)).toString();
  }

  private static Path readable(Path path) {
    if (!Files.exists(path)) {
      throw new Refusal("no such file: " + path);
    }
    if (!Files.isReadable(path) || !(Files.isRegularFile(path) || Files.isDirectory(path))) {
      throw new Refusal("this is not a readable file or folder: " + path);
    }
    return path;
  }

  private static List<String> localJars(Path path) throws IOException {
    List<Path> found = new ArrayList<>();
    if (Files.isDirectory(path)) {
      List<Path> children = LocalFiles.children(path);
      children.stream().filter(SpecFiles::isJar).forEach(found::add);
      if (found.size() < children.size()) {
        found.add(0, path);
      }
    } else if (Files.exists(path)) {
      found.add(path);
    } else {
      glob(path).stream().filter(SpecFiles::isJar).forEach(found::add);
    }
    return found.stream().map(jar -> readable(jar).toString()).collect(toList());
  }

  static boolean isJar(Path path) {
    return Archives.suffix(path.toString()).equals(".jar") && !Files.isDirectory(path);
  }

  /** Expands a pattern one name at a time, as a shell does. */
  private static List<Path> glob(Path pattern) throws IOException {
    Path parent = pattern.getParent();
    if (parent == null || Files.exists(pattern)) {
      return new ArrayList<>(Collections.singleton(pattern));
    }
    List<Path> matches = new ArrayList<>();
    for (Path folder : glob(parent)) {
      if (Files.isDirectory(folder)) {
        try (DirectoryStream<Path> names =
            Files.newDirectoryStream(folder, String.valueOf(pattern.getFileName()))) {
          names.forEach(matches::add);
        } catch (PatternSyntaxException e) {
          throw new Refusal("this is not a valid glob: " + pattern, e);
        }
      }
    }
    Collections.sort(matches);
    return matches;
  }

  /** Looks up locations on the cluster's file systems, or refuses them. */
  public interface Remote {
    /** Returns the full locations of the jars that a file, folder or glob stands for. */
    List<String> jars(String location) throws IOException;

    /** Returns the full location of a file that must exist. */
    String file(String location) throws IOException;
  }
}
