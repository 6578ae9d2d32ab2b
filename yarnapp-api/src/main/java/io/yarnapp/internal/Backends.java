package io.yarnapp.internal;

import io.yarnapp.Launcher;
import io.yarnapp.YarnAppException;
import io.yarnapp.spi.Backend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the backends on the class path and chooses one. */
public final class Backends {
  public static final String DEFAULT = "mapreduce";
  public static final String NATIVE_AM = "native-am";
  public static final String LOCAL = "local";
  private static final int MAX_BROKEN = 100;
  private static final List<String> OURS = Arrays.asList(DEFAULT, NATIVE_AM, LOCAL);
  private static final List<String> OF_A_CLUSTER =
      Arrays.asList(
          Settings.CONF_DIR, Settings.CONF_FILES, Settings.PRINCIPAL, Settings.PROXY_USER);

  private Backends() {}

  /** Opens the backend with this name, else the one that is {@link #named}, else the default. */
  public static Launcher open(@Nullable String name, Map<String, String> given) {
    Map<String, String> settings = Settings.checked(given);
    return choose(
            name != null ? name : named(settings).orElse(null),
            settings.keySet(),
            ServiceLoader.load(Backend.class))
        .open(Collections.unmodifiableMap(settings));
  }

  /** Returns the backend that checked settings name, else the one that the system property does. */
  public static Optional<String> named(Map<String, String> settings) {
    return Optional.of(
            settings
                .getOrDefault(Settings.BACKEND, System.getProperty(Settings.BACKEND, ""))
                .trim())
        .filter(name -> !name.isEmpty());
  }

  static Backend choose(@Nullable String name, Set<String> settings, Iterable<Backend> present) {
    TreeMap<String, Backend> found = new TreeMap<>();
    List<Throwable> broken = new ArrayList<>();
    for (Backend backend : loadable(present, broken)) {
      Backend twin = found.put(backend.name(), backend);
      if (twin != null) {
        throw new YarnAppException(
            String.format(
                "Two backends are named \"%s\"; remove one: %s, %s",
                backend.name(), twin.getClass().getName(), backend.getClass().getName()));
      }
    }
    // With no name given, the backend that cannot load may be the one that was meant.
    if (!broken.isEmpty() && !found.containsKey(name != null ? name : DEFAULT)) {
      throw new YarnAppException(
          "A backend cannot be loaded; those for YARN need Hadoop's client jars on the class path: "
              + broken.get(0).getMessage(),
          broken.get(0));
    }
    if (found.isEmpty()) {
      throw new YarnAppException(
          "No backend on the class path; add io.yarnapp:yarnapp-mapreduce, yarnapp-native-am or"
              + " yarnapp-local. A fat jar must merge META-INF/services (with Maven Shade, use"
              + " ServicesResourceTransformer)");
    }
    if (name == null
        && found.keySet().equals(Collections.singleton(LOCAL))
        && !Collections.disjoint(settings, OF_A_CLUSTER)) {
      // The program would run on this machine, with the caller's own rights.
      throw new YarnAppException(
          "The settings name a cluster or its user, but the only backend is local; add io.yarnapp:yarnapp-mapreduce, or name local");
    }
    String wanted = name != null ? name : found.size() == 1 ? found.firstKey() : DEFAULT;
    Backend backend = found.get(wanted);
    if (backend == null) {
      throw new YarnAppException(
          (name == null ? "Name a backend" : "No backend named \"" + name + "\"")
              + "; found: "
              + String.join(", ", found.keySet())
              + (name != null && OURS.contains(name) ? "; add io.yarnapp:yarnapp-" + name : ""));
    }
    return backend;
  }

  /** A backend whose libraries are missing must not take the others with it. */
  private static List<Backend> loadable(Iterable<Backend> present, List<Throwable> broken) {
    List<Backend> loaded = new ArrayList<>();
    // An iterator that has thrown goes on to the next provider only as best it can.
    for (Iterator<Backend> all = present.iterator(); broken.size() < MAX_BROKEN; ) {
      try {
        if (!all.hasNext()) {
          break;
        }
        loaded.add(all.next());
      } catch (ServiceConfigurationError | LinkageError e) {
        broken.add(e.getCause() != null ? e.getCause() : e);
      }
    }
    return loaded;
  }
}
