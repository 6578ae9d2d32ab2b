package io.yarnapp.cli.console;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Texts;
import io.yarnapp.internal.FileNames;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** What was launched, as people read it. */
final class SpecTexts {
  /** The JSON has all of a long value. */
  private static final int MAX_LENGTH = 2000;

  private SpecTexts() {}

  static void addRows(AppSpec spec, List<String> secretNames, BiConsumer<String, Object> row) {
    row.accept("Program", spec.executableJar().orElse(spec.program()));
    addWords("Arguments", spec.args(), row);
    addWords("Jars", spec.jars(), row);
    addWords(
        "Dependencies", spec.dependencies().stream().map(FileNames::last).collect(toList()), row);
    spec.files().forEach((name, location) -> row.accept("File", shipped(name, location)));
    spec.archives().forEach((name, location) -> row.accept("Archive", shipped(name, location)));
    spec.stdin().ifPresent(file -> row.accept("Input", file));
    addWords("Collects", spec.collect(), row);
    addWords(
        "Variables",
        spec.environment().entrySet().stream().map(Object::toString).collect(toList()),
        row);
    addWords("JVM options", spec.jvmOptions(), row);
    addWords("Secrets", secretNames, row);
    addWords("Tokens", spec.tokens(), row);
    addWords("Tags", spec.tags(), row);
    if (spec.hasInstances()) {
      row.accept(
          "Asks for",
          TextLayout.count(spec.instances(), "instance")
              + (spec.together() ? " together" : ", at most " + spec.parallelism() + " at once"));
    }
    spec.pool().ifPresent(pool -> row.accept("Pool", pool));
    spec.queue().ifPresent(queue -> row.accept("Queue", queue));
    row.accept("Memory", spec.memory());
  }

  private static String shipped(String name, String location) {
    return name.equals(location) || name.equals(FileNames.last(location))
        ? location
        : location + "#" + name;
  }

  /** Quotes them as a shell would need, so that it shows where each ends. */
  private static void addWords(
      String label, Collection<String> words, BiConsumer<String, Object> row) {
    String line = words.stream().map(Texts::quoted).collect(Collectors.joining(" "));
    if (!words.isEmpty()) {
      row.accept(
          label,
          line.length() > MAX_LENGTH
              ? Texts.start(line, MAX_LENGTH) + " ... (--json has all)"
              : line);
    }
  }
}
