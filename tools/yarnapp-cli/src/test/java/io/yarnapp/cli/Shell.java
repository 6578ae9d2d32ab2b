package io.yarnapp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** Starts processes as a scheduler would: in the C locale, with bin/yarnapp on the PATH. */
final class Shell {
  static final Path BIN = Path.of("../../bin").toAbsolutePath().normalize();

  private final Path folder;
  private final Map<String, String> environment;

  Shell(Path folder, Map<String, String> environment) {
    this.folder = folder;
    this.environment = environment;
  }

  /** Runs a bash script, which has the arguments as $1 and so on. */
  Result run(String script, String... args) throws Exception {
    return start(script, args).finish();
  }

  Started start(String script, String... args) throws IOException {
    Path out = Files.createTempFile(folder, "out", "");
    Path err = Files.createTempFile(folder, "err", "");
    var builder =
        new ProcessBuilder(
            Stream.concat(Stream.of("bash", "-c", script, "bash"), Stream.of(args)).toList());
    builder.directory(folder.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                BIN + ":/usr/bin:/bin",
                "JAVA_HOME",
                System.getProperty("java.home"),
                "HOME",
                folder.toString(),
                "LC_ALL",
                "C",
                "YARNAPP_BUILD",
                "never"));
    builder.environment().putAll(environment);
    return new Started(builder.start(), out, err);
  }

  record Started(Process process, Path out, Path err) {
    Started awaitOutput(String text) throws Exception {
      Awaitility.await()
          .dontCatchUncaughtExceptions()
          .atMost(Duration.ofMinutes(2))
          .until(() -> Files.readString(out).contains(text) || !process.isAlive());
      assertThat(out).content(UTF_8).as(Files.readString(err)).contains(text);
      return this;
    }

    Result terminate() throws Exception {
      process.destroy();
      return finish();
    }

    Result finish() throws Exception {
      try {
        assertThat(process.waitFor(3, TimeUnit.MINUTES)).as(Files.readString(err)).isTrue();
        return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
  }
}
