package io.yarnapp.core.process;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Class paths for those who do not get them through the options of {@code java}. */
final class ClassPaths {
  /** Linux takes 128 KiB in one variable. */
  private static final int MAX_VARIABLE = 120_000;

  private ClassPaths() {}

  /** Replaces each wildcard by its jars, which only the {@code java} command would do. */
  static List<String> expand(List<String> entries) {
    List<String> all = new ArrayList<>();
    for (String entry : entries) {
      if (entry.endsWith("/*")) {
        File[] jars =
            new File(entry)
                .getParentFile()
                .listFiles((folder, name) -> name.endsWith(".jar") || name.endsWith(".JAR"));
        Arrays.stream(jars == null ? new File[0] : jars).map(File::getPath).forEach(all::add);
      } else {
        all.add(entry);
      }
    }
    return all;
  }

  /**
   * Returns a command's {@code CLASSPATH}. Without jars of its own, its folder comes first, as if
   * the variable were not set.
   */
  static String ofCommand(List<String> own, List<String> hosts) {
    List<String> entries = new ArrayList<>(own.isEmpty() ? Collections.singleton(".") : own);
    entries.addAll(hosts);
    String expanded = String.join(File.pathSeparator, expand(entries));
    return expanded.length() <= MAX_VARIABLE ? expanded : String.join(File.pathSeparator, entries);
  }
}
