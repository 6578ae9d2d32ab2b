package io.yarnapp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.FileSystems;
import java.time.Duration;
import java.util.Collection;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The limits of a spec that hold on every backend. */
final class SpecChecks {
  static final int MAX_INSTANCES = 10_000;
  static final int MAX_WORKERS = 1000;

  private static final int MAX_KEY_BYTES = 4096;
  private static final int MAX_SECRET_BYTES = 64 << 10;
  private static final int MAX_TEXT_CHARS = 8 << 20;

  /** Linux refuses to start a process with a longer argument or variable. */
  private static final int MAX_PROCESS_STRING_BYTES = (128 << 10) - 1;

  /** And one whose arguments and variables pass 2 MiB, with the node's own. */
  private static final int MAX_PROCESS_BYTES = 2_000_000;

  private SpecChecks() {}

  static void require(boolean condition, String rule, Object value) {
    if (!condition) {
      throw new IllegalArgumentException(rule + ": " + value);
    }
  }

  static Duration positive(String what, Duration value) {
    require(
        value.compareTo(Duration.ofMillis(1)) >= 0 && value.toDays() <= 36_500,
        what + " must be between 1 ms and 100 years",
        value);
    return value;
  }

  static int count(String what, int value) {
    require(value >= 0 && value <= 1000, what + " must be between 0 and 1000", value);
    return value;
  }

  static int upTo(String what, int most, int value) {
    require(value >= 1 && value <= most, what + " must be between 1 and " + most, value);
    return value;
  }

  static String notEmpty(String what, String value) {
    require(!value.isEmpty(), what + " must not be empty", "\"\"");
    return value;
  }

  static String className(String name) {
    require(
        !notEmpty("A class name", name).matches("(?s).*(/.*|\\.class|\\.java)"),
        "A class is named as com.acme.Report, not by its file",
        name);
    return name;
  }

  static String poolName(String name) {
    require(
        name.matches("[A-Za-z0-9][\\w.-]{0,63}"),
        "A pool's name has 1 to 64 ASCII letters, digits, dots, dashes or underscores, and starts with a letter or digit",
        "\"" + name + "\"");
    return name;
  }

  static String relativeGlob(String glob) {
    require(
        !notEmpty("A glob", glob).matches("(?s)/.*|(.*/)?\\.\\.(/.*)?|.*\0.*"),
        "Only what is within the working directory can be collected",
        glob);
    try {
      FileSystems.getDefault().getPathMatcher("glob:" + glob);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("This is not a valid glob: " + glob, e);
    }
    return glob;
  }

  static String key(String key) {
    int bytes = notEmpty("A key", key).getBytes(UTF_8).length;
    require(bytes <= MAX_KEY_BYTES, "A key may be at most 4096 bytes of UTF-8", bytes + " bytes");
    return key;
  }

  /** Checks text that reaches the program through the operating system. It may be a secret. */
  static String forProcess(String what, String value) {
    require(value.indexOf('\0') < 0, "A process cannot be given a NUL character", what);
    require(
        value.getBytes(UTF_8).length <= MAX_PROCESS_STRING_BYTES,
        "A process cannot be given a string of 128 KiB or more",
        what);
    return value;
  }

  static String acl(String acl) {
    require(
        acl.matches("\\*|[\\p{L}\\p{N}_.@,-]{0,4000}( [\\p{L}\\p{N}_.@,-]{0,4000})?"),
        "An ACL is \"*\", or users, then a space and groups, each separated by commas",
        "\"" + acl + "\"");
    return acl;
  }

  private static void group(AppSpec spec) {
    upTo("Instances that start together", MAX_WORKERS, spec.instances());
    require(
        spec.parallelism() == spec.instances(),
        "Instances that start together all run at once; leave out the parallelism",
        spec.parallelism());
    require(
        !spec.pool().isPresent(),
        "Instances that start together need containers of their own; leave out the pool",
        spec.pool().orElse(""));
  }

  static void whole(AppSpec spec) {
    if (spec.together()) {
      group(spec);
    }
    require(
        !spec.pool().isPresent() || !spec.keytab().isPresent(),
        "A run in a pool ends with the pool's tokens, so it takes no keytab; leave out the pool or the keytab",
        spec.pool().orElse(""));
    long secretBytes =
        spec.secrets().entrySet().stream()
            .mapToLong(secret ->
                (long) secret.getKey().length() + secret.getValue().getBytes(UTF_8).length + 32)
            .sum();
    require(
        secretBytes <= MAX_SECRET_BYTES,
        "Secrets may total 64 KiB, counting 32 bytes extra for each",
        secretBytes + " bytes");
    if (spec.isCommand()) {
      spec.secrets().forEach((name, value) -> forProcess("the secret " + name, value));
      spec.args().forEach(arg -> forProcess("an argument of " + spec.program(), arg));
      require(spec.jvmOptions().isEmpty(), "A command takes no JVM options", spec.jvmOptions());
    }
    long processBytes =
        Stream.of(
                spec.isCommand() ? spec.args() : spec.jvmOptions(),
                spec.environment().keySet(),
                spec.environment().values())
            .flatMap(Collection::stream)
            .mapToLong(text -> text.getBytes(UTF_8).length + 9L)
            .sum();
    require(
        processBytes <= MAX_PROCESS_BYTES,
        "The environment and a command's arguments or the JVM options may total 2 MB, as Linux allows",
        processBytes + " bytes");
    long chars =
        Stream.of(
                spec.args(),
                spec.jvmOptions(),
                spec.environment().keySet(),
                spec.environment().values(),
                spec.settings().keySet(),
                spec.settings().values())
            .flatMap(Collection::stream)
            .mapToLong(text -> text.length() + 32L)
            .sum();
    require(
        chars <= MAX_TEXT_CHARS,
        "Arguments, environment, JVM options and settings may total 8 Mi characters, counting 32"
            + " extra for each; ship large input with file()",
        chars);
  }
}
