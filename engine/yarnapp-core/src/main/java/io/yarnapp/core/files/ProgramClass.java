package io.yarnapp.core.files;

import static java.util.Objects.requireNonNull;

import io.yarnapp.AppSpec;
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
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** What the launching JVM can find out about a program's class, without running any of it. */
public final class ProgramClass {
  private ProgramClass() {}

  /**
   * Refuses a class that is sure to be missing or not runnable.
   *
   * @return the jar or folder that holds it in this JVM, if none of the local jars given does
   */
  static Optional<Path> check(AppSpec spec, Collection<String> jars) throws IOException {
    List<URL> local = new ArrayList<>();
    for (String jar : jars) {
      if (!SpecFiles.isRemote(jar)) {
        local.add(Paths.get(jar).toUri().toURL());
      }
    }
    String resource = resourceOf(spec.program());
    try (ShippedFirst loader = new ShippedFirst(local, spec)) {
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
      return visible == null ? Optional.empty() : holder(visible, resource);
    }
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
                  .filter(
                      name ->
                          name.equals(file)
                              || name.endsWith("/" + file)
                              || name.endsWith("$" + file))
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

    ShippedFirst(List<URL> jars, AppSpec spec) {
      super(jars.toArray(new URL[0]), spec.classLoader());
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
