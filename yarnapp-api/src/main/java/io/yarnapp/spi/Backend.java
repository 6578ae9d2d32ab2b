package io.yarnapp.spi;

import io.yarnapp.Launcher;
import java.util.Map;

/**
 * A way to run programs, found through {@link java.util.ServiceLoader} in the caller's JVM. Its
 * constructor must be cheap, because every backend on the class path is created to learn its name.
 */
public interface Backend {
  /** Returns the name that {@code Launcher.open} takes. */
  String name();

  /** Opens a launcher with the caller's settings. */
  Launcher open(Map<String, String> settings);
}
