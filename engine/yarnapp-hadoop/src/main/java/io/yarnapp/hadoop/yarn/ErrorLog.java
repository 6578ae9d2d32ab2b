package io.yarnapp.hadoop.yarn;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Texts;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Brings the cause of a JVM's failure to its client. Of a container's logs YARN passes on only the
 * end of standard error, so the JVM puts the cause there in one line. This class needs no Hadoop,
 * whose absence may be the cause.
 */
public final class ErrorLog {
  private static final String MARK = "yarnapp: first error: ";
  private static final int PART_LENGTH = 300;

  /** Stack frames, and what a healthy JVM prints too. */
  private static final Pattern NOISE =
      Pattern.compile(
          "$|at \\S+\\(|\\.\\.\\. \\d+ more|yarnapp: (took|this container)|log4j:|SLF4J|WARNING: |Picked up |.* VM warning: ");

  private ErrorLog() {}

  /** Prints an error, with its cause last. */
  public static void report(Throwable error) {
    StringWriter trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    System.err.print(trace);
    report(trace.toString());
  }

  /** Prints the cause of an error that has been logged elsewhere. */
  public static void report(String logged) {
    System.err.println(MARK + causeIn(logged));
  }

  /**
   * Returns the line that was reported, else the first two lines that say anything and the root
   * cause.
   */
  static String causeIn(String log) {
    List<String> lines =
        Arrays.stream(log.split("\\R", -1))
            .map(String::trim)
            .filter(line -> !NOISE.matcher(line).lookingAt())
            .collect(toList());
    Optional<String> reported = lines.stream().filter(line -> line.startsWith(MARK)).findFirst();
    if (reported.isPresent()) {
      return reported.get().substring(MARK.length());
    }
    Set<String> parts = new LinkedHashSet<>(lines.subList(0, Math.min(2, lines.size())));
    lines.stream()
        .filter(line -> line.startsWith("Caused by: "))
        .reduce((earlier, later) -> later)
        .ifPresent(parts::add);
    return parts.stream()
        .map(part -> Texts.start(part, PART_LENGTH))
        .collect(Collectors.joining("; "));
  }
}
