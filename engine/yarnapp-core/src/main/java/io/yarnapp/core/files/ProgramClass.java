package io.yarnapp.core.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.program.EntryPoint;
import io.yarnapp.internal.FileNames;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** What the launching JVM can find out about a program's class, without running any of it. */
public final class ProgramClass {
  private static final int MAX_REMEMBERED = 1000;

  /**
   * Whether some jars, as they were then, have a class that can run. Finding out opens them all.
   */
  private static final Map<String, Boolean> SHIPPED = new ConcurrentHashMap<>();

  private ProgramClass() {}

  /**
   * Refuses a class that is sure to be missing or not runnable.
   *
   * @return the jar or folder that holds it in this JVM, if none of the local jars given does
   */
  static Optional<Path> check(AppSpec spec, Collection<String> jars) throws IOException {
    List<String> local = jars.stream().filter(jar -> !SpecFiles.isRemote(jar)).collect(toList());
    String resource = resourceOf(spec.program());
    Optional<String> stamp = stampOf(resource, local);
    Optional<Boolean> known = stamp.map(SHIPPED::get);
    if (known.orElse(false)) {
      return Optional.empty();
    }
    try (ShippedFirst loader =
        new ShippedFirst(known.isPresent() ? Collections.emptyList() : local, spec)) {
      boolean shipped = loader.findResource(resource) != null;
      URL visible = shipped ? null : spec.classLoader().getResource(resource);
      if (!shipped && local.size() < jars.size()) {
        // It may be in a jar on the cluster.
        return visible == null || isNested(visible) ? Optional.empty() : holder(visible, resource);
      }
      if (!shipped && visible == null) {
        throw missing(spec.program(), jars);
      }
      try {
        EntryPoint.of(spec.program(), shipped ? loader : spec.classLoader());
      } catch (LinkageError | SecurityException e) {
        // The node may have the JDK or the Hadoop classes that this JVM lacks.
        Log.recovered("Cannot check " + spec.program() + " here", e);
      }
      if (SHIPPED.size() >= MAX_REMEMBERED) {
        SHIPPED.clear();
      }
      stamp.ifPresent(key -> SHIPPED.put(key, shipped));
      return visible == null ? Optional.empty() : holder(visible, resource);
    }
  }

  /** A folder of classes has no one time of change. */
  private static Optional<String> stampOf(String resource, List<String> jars) throws IOException {
    StringBuilder stamp = new StringBuilder(resource);
    for (String jar : jars) {
      BasicFileAttributes is = Files.readAttributes(Paths.get(jar), BasicFileAttributes.class);
      if (!is.isRegularFile()) {
        return Optional.empty();
      }
      stamp
          .append('\0')
          .append(jar)
          .append(' ')
          .append(is.size())
          .append(' ')
          .append(is.lastModifiedTime().toMillis());
    }
    return Optional.of(Hashes.sha256(stamp.toString()));
  }

  /** Looks for the likely cause: a broken jar, or the class under another name. */
  private static Refusal missing(String className, Collection<String> jars) throws IOException {
    String file = resourceOf(className.replaceFirst("(?s).*[.$]", ""));
    for (String jar : jars) {
      if (new File(jar).isFile()) {
        try (ZipFile zip = new ZipFile(jar)) {
          Optional<String> similar =
              zip.stream()
                  .map(ZipEntry::getName)
                  .filter(name ->
                      name.equals(file) || name.endsWith("/" + file) || name.endsWith("$" + file))
                  .findFirst();
          if (similar.filter(name -> name.startsWith("BOOT-INF/classes/")).isPresent()) {
            return new Refusal(
                jar
                    + " is a Spring Boot jar, whose classes only its own launcher finds; start it with executableJar() or \"yarnapp run "
                    + FileNames.last(jar)
                    + "\"");
          } else if (similar.isPresent()) {
            return new Refusal(
                "the class "
                    + className
                    + " was not found, but "
                    + jar
                    + " has "
                    + similar.get().replaceFirst("\\.class$", "").replace('/', '.'));
          }
        } catch (ZipException e) {
          return new Refusal(
              "the class " + className + " was not found, and this is not a whole jar: " + jar, e);
        }
      }
    }
    return EntryPoint.missing(className);
  }

  /** Returns the path of a class's file within a jar. */
  public static String resourceOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  /** Returns the jar or folder that one of yarnapp's own classes came from. */
  public static Path holder(Class<?> type) throws IOException {
    String resource = resourceOf(type.getName());
    return holder(requireNonNull(type.getResource("/" + resource)), resource).get();
  }

  /** Returns the jar or folder that a resource was found in; none for a class of the JDK. */
  private static Optional<Path> holder(URL found, String resource) throws IOException {
    try {
      if (found.getProtocol().equals("file")) {
        Path holder = Paths.get(found.toURI());
        for (int up = Paths.get(resource).getNameCount(); up > 0; up--) {
          holder = requireNonNull(holder.getParent());
        }
        return Optional.of(holder);
      }
      if (found.getProtocol().equals("jrt")) {
        return Optional.empty();
      }
      String path = found.getPath();
      int inner = path.indexOf("!/");
      if (path.startsWith("file:") && inner > 0 && !isNested(found)) {
        return Optional.of(Paths.get(new URI(path.substring(0, inner))));
      }
    } catch (URISyntaxException e) {
      throw new IOException("Cannot read the location " + found, e);
    }
    throw new Refusal("only a class in a plain jar or folder can be shipped: " + found);
  }

  private static boolean isNested(URL found) {
    return found.getPath().indexOf("!/") != found.getPath().lastIndexOf("!/");
  }

  /** Takes the program's class from its jars, even if the caller has another of that name. */
  private static final class ShippedFirst extends URLClassLoader {
    private final String program;

    ShippedFirst(List<String> jars, AppSpec spec) throws IOException {
      super(new URL[0], spec.classLoader());
      for (String jar : jars) {
        addURL(Paths.get(jar).toUri().toURL());
      }
      program = spec.program();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      return name.equals(program) && findLoadedClass(name) == null
          ? findClass(name)
          : super.loadClass(name, resolve);
    }
  }
}
