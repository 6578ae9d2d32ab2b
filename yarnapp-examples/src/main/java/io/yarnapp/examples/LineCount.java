package io.yarnapp.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.stream.Stream;

/**
 * Prints how many lines each named file has. It knows nothing of yarnapp: any class with a {@code
 * main} runs on the cluster as it is, and finds shipped files in its working directory.
 */
public final class LineCount {
  private LineCount() {}

  /** Takes file names, and exits with 2 if there are none. */
  public static void main(String[] files) throws IOException {
    if (files.length == 0) {
      System.err.println("Usage: LineCount FILE...");
      System.exit(2);
    }
    for (String file : files) {
      try (Stream<String> lines = Files.lines(Paths.get(file))) {
        System.out.println(lines.count() + " " + file);
      }
    }
  }
}
