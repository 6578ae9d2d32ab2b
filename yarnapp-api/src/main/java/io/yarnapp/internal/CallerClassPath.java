package io.yarnapp.internal;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The jars and folders from which this JVM loads classes. */
public final class CallerClassPath {
  private CallerClassPath() {}

  /** Returns the absolute paths of the loader's, its parents' and the JVM's own, each once. */
  public static List<String> of(ClassLoader loader) {
    Set<String> entries = new LinkedHashSet<>();
    for (ClassLoader at = loader; at != null; at = at.getParent()) {
      for (URL url : at instanceof URLClassLoader ? ((URLClassLoader) at).getURLs() : new URL[0]) {
        if (url.getProtocol().equals("file")) {
          entries.add(new File(URI.create(url.toString().replace(" ", "%20")).getPath()).getPath());
        }
      }
    }
    for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
      entries.add(new File(entry).getAbsolutePath());
    }
    return new ArrayList<>(entries);
  }
}
