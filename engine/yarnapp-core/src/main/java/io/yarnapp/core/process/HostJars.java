package io.yarnapp.core.process;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * The end of the class path of all a host's programs, worked out once and again whenever a folder
 * behind one of its wildcards changes.
 */
public final class HostJars {
  final List<String> entries;

  private List<Long> folderTimes = Collections.emptyList();
  private List<String> expanded = Collections.emptyList();
  private byte @Nullable [] jar;

  public HostJars(List<String> entries) {
    this.entries = entries;
  }

  /** Writes a jar whose manifest names them all, and returns them. */
  synchronized List<String> writeJar(Path file) throws IOException {
    List<Long> times =
        entries.stream()
            .filter(entry -> entry.endsWith("/*"))
            .map(entry -> new File(entry).getParentFile().lastModified())
            .collect(toList());
    if (jar == null || !times.equals(folderTimes)) {
      folderTimes = times;
      expanded = ClassPaths.expand(entries);
      ClassPaths.writeJar(file, new Manifest(), ClassPaths.urlsOf(expanded));
      jar = Files.readAllBytes(file);
    } else {
      Files.write(file, jar);
    }
    return expanded;
  }
}
