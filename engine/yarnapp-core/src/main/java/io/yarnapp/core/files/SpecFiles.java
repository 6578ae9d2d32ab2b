package io.yarnapp.core.files;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.internal.CallerClassPath;
import io.yarnapp.internal.FileNames;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns a spec's locations into files, and refuses those that are wrong before any upload. */
public final class SpecFiles {
  /** Each file is named in the submission, and ZooKeeper stores at most 1 MiB of that. */
  private static final int MAX_FILES = 2000;

  private static final Pattern URI_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");

  /** Refuses every location that is not on this machine. */
  private static final class ThisMachine implements Remote {
    private final List<String> classPath;

    ThisMachine(AppSpec spec) {
      classPath =
          spec.dependencies().isEmpty()
              ? Collections.emptyList()
              : CallerClassPath.of(spec.classLoader());
    }

    @Override
    public List<String> jars(String location) {
      throw refusal(location);
    }

    @Override
    public List<String> files(String location) {
      throw refusal(location);
    }

    @Override
    public InputStream open(String location) {
      throw refusal(location);
    }

    @Override
    public boolean provides(String entry) {
      return classPath.contains(entry);
    }

    private static Refusal refusal(String location) {
      return new Refusal("this backend reads only this machine's files: " + location);
    }
  }

  private SpecFiles() {}

  /** As {@link #of}, for a backend that runs programs on this machine and so uploads nothing. */
  public static List<ShippedFile> onThisMachine(AppSpec spec, boolean addHolder)
      throws IOException {
    List<ShippedFile> all = of(spec, new ThisMachine(spec), addHolder);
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
    List<ShippedFile> all = new ArrayList<>();
    for (String entry : classPath(spec, remote, addHolder)) {
      all.add(new ShippedFile(ShippedFile.Kind.JAR, FileNames.last(entry), entry));
    }
    Map<String, ShippedFile> byName = new LinkedHashMap<>();
    addNamed(ShippedFile.Kind.FILE, spec.files(), remote, byName);
    addNamed(ShippedFile.Kind.ARCHIVE, spec.archives(), remote, byName);
    all.addAll(byName.values());
    if (spec.stdin().isPresent()) {
      if (Files.isDirectory(readable(spec.stdin().get()))) {
        throw new Refusal("standard input cannot come from a folder: " + spec.stdin().get());
      }
      all.add(
          new ShippedFile(ShippedFile.Kind.INPUT, "standard input", spec.stdin().get().toString()));
    }
    if (all.size() > MAX_FILES) {
      throw new Refusal(
          "a run may ship at most " + MAX_FILES + " files; put them in an archive: " + all.size());
    }
    return all;
  }

  private static List<String> classPath(AppSpec spec, Remote remote, boolean addHolder)
      throws IOException {
    Set<String> jars = new LinkedHashSet<>();
    if (spec.executableJar().isPresent()) {
      String jar = single(spec.executableJar().get(), remote);
      if (new File(jar).isDirectory()) {
        throw new Refusal("this is a folder, not a jar: " + jar);
      }
      JarManifests manifests = new JarManifests(remote);
      manifests.checkExecutable(jar);
      jars.addAll(manifests.withClassPaths(Collections.singleton(jar)));
    }
    for (String location : spec.jars()) {
      List<String> found = isRemote(location) ? remote.jars(location) : localJars(local(location));
      if (found.isEmpty()) {
        throw new Refusal("no jar was found at " + location);
      }
      jars.addAll(found);
    }
    jars.addAll(Dependencies.of(spec, remote));
    List<String> entries = new ArrayList<>(jars);
    if (!spec.isCommand() && !spec.executableJar().isPresent()) {
      // Behind jars on the cluster, which may hold the class too.
      int place = jars.stream().anyMatch(SpecFiles::isRemote) ? jars.size() : 0;
      ProgramClass.check(spec, jars)
          .filter(holder -> addHolder)
          .ifPresent(holder -> entries.add(place, holder.toString()));
    }
    return entries;
  }

  private static void addNamed(
      ShippedFile.Kind kind,
      Map<String, String> given,
      Remote remote,
      Map<String, ShippedFile> byName)
      throws IOException {
    for (Map.Entry<String, String> file : given.entrySet()) {
      boolean ownNames =
          file.getKey().equals(file.getValue())
              || file.getKey().equals(FileNames.last(file.getValue()));
      for (String location :
          ownNames
              ? matches(file.getValue(), remote)
              : Collections.singletonList(single(file.getValue(), remote))) {
        if (kind == ShippedFile.Kind.ARCHIVE
            && (Archives.suffix(location).isEmpty() || new File(location).isDirectory())) {
          throw new Refusal(
              "an archive must be a zip, jar, tar, tar.gz or tgz file, and be named so: "
                  + location);
        }
        String name =
            FileNames.isGlob(file.getKey()) && ownNames ? FileNames.last(location) : file.getKey();
        ShippedFile taken = byName.put(name, new ShippedFile(kind, name, location));
        if (taken != null && !(taken.kind == kind && taken.location.equals(location))) {
          throw new Refusal(
              "two shipped files are named \"" + name + "\": " + taken.location + ", " + location);
        }
      }
    }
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

  private static List<String> matches(String location, Remote remote) throws IOException {
    List<String> found =
        isRemote(location)
            ? remote.files(location)
            : (FileNames.isGlob(location)
                    ? Globs.expand(local(location))
                    : Collections.singletonList(local(location)))
                .stream().map(file -> readable(file).toString()).collect(toList());
    if (found.isEmpty()) {
      throw new Refusal("no such file: " + location);
    }
    return found;
  }

  private static String single(String location, Remote remote) throws IOException {
    List<String> found = matches(location, remote);
    if (found.size() > 1) {
      throw new Refusal("one file is needed, but " + found.size() + " match " + location);
    }
    return found.get(0);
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
      Globs.expand(path).stream().filter(SpecFiles::isJar).forEach(found::add);
    }
    return found.stream().map(jar -> readable(jar).toString()).collect(toList());
  }

  static boolean isJar(Path path) {
    return Archives.suffix(path.toString()).equals(".jar") && !Files.isDirectory(path);
  }

  /** Looks up locations on the cluster's file systems, or refuses them. */
  public interface Remote {
    /** Returns the full locations of the jars that a file, folder or glob stands for. */
    List<String> jars(String location) throws IOException;

    /** Returns the full locations of what a name or a glob stands for. */
    List<String> files(String location) throws IOException;

    InputStream open(String location) throws IOException;

    /**
     * Returns whether a program that is not isolated has this entry of the caller's class path
     * anyway.
     */
    boolean provides(String entry);
  }
}
