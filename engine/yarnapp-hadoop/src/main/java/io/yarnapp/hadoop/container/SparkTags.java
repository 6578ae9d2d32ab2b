package io.yarnapp.hadoop.container;

import io.yarnapp.core.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Works out, for {@code spark-tags.sh}, which tags a call of {@code spark-submit} would have, and
 * adds the run's. It needs only the JDK.
 */
public final class SparkTags {
  /** The run's tags, for engines that a script has to tag itself. */
  static final String VARIABLE = "YARNAPP_JOB_TAGS";

  static final String OPTIONS_VARIABLE = "SPARK_SUBMIT_OPTS";

  private static final String SETTING = "spark.yarn.tags";

  /** The words of SparkSubmitOptionParser that take no value. */
  private static final Pattern SWITCH =
      Pattern.compile(
          "-[hv]|--(help|supervise|usage-error|verbose|version|load-spark-defaults|\\S+=.*)",
          Pattern.DOTALL);

  private SparkTags() {}

  /** Takes the path of {@code spark-class} and the arguments of {@code spark-submit}. */
  public static void main(String[] args) throws IOException {
    Map<String, String> variables = System.getenv();
    String home =
        variables.getOrDefault(
            "SPARK_HOME", Paths.get(args[0]).toRealPath().resolve("../..").normalize().toString());
    Path defaults =
        Paths.get(variables.getOrDefault("SPARK_CONF_DIR", home + "/conf"), "spark-defaults.conf");
    System.out.println(answer(Arrays.asList(args).subList(1, args.length), defaults, variables));
  }

  /**
   * Returns how many of the arguments are Spark's own, a space, and the tags that have to follow
   * them.
   */
  static String answer(List<String> args, Path defaults, Map<String, String> variables)
      throws IOException {
    String given = null;
    List<Path> files = new ArrayList<>();
    int at = args.get(0).equals("run-example") ? 1 : 0;
    for (; at < args.size() && args.get(at).startsWith("-"); at++) {
      String word = args.get(at);
      String option =
          SWITCH.matcher(word).matches() || at + 1 == args.size()
              ? word
              : word + "=" + args.get(++at);
      if (option.matches("(?s)(--conf|-c)=" + Pattern.quote(SETTING) + "=.*")) {
        given = option.split("=", 3)[2];
      } else if (option.startsWith("--properties-file=")) {
        files.add(Paths.get(option.split("=", 2)[1]));
      }
    }
    if (files.isEmpty() || args.subList(0, at).contains("--load-spark-defaults")) {
      files.add(defaults);
    }
    for (Path file : files) {
      given = given != null ? given : inFile(file);
    }
    return at
        + " "
        + joined(
            given != null ? given : inOptions(variables.getOrDefault(OPTIONS_VARIABLE, "")),
            variables.getOrDefault(VARIABLE, ""));
  }

  /** Returns the JVM option that adds tags to those of the options given. */
  static String option(String options, String tags) {
    return "-D" + SETTING + "=" + joined(inOptions(options), tags);
  }

  private static String inOptions(String options) {
    String last = "";
    for (Matcher option =
            Pattern.compile("-D" + Pattern.quote(SETTING) + "=(\\S*)").matcher(options);
        option.find(); ) {
      last = option.group(1);
    }
    return last;
  }

  private static @Nullable String inFile(Path file) throws IOException {
    Properties settings = new Properties();
    if (Files.isRegularFile(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        settings.load(in);
      }
    }
    return settings.getProperty(SETTING);
  }

  static String joined(String own, String added) {
    return Texts.commaSeparated(own + "," + added).stream()
        .distinct()
        .collect(Collectors.joining(","));
  }
}
