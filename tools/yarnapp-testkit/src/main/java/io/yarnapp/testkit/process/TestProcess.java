package io.yarnapp.testkit.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A child process whose output is kept in files. Closing kills it, and not its own children. */
public final class TestProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Process process;
  private final Path out;
  private final Path err;

  /** Starts it, with the files in a folder that exists. */
  public TestProcess(ProcessBuilder command, Path folder) throws IOException {
    out = Files.createTempFile(folder, "out", "");
    err = Files.createTempFile(folder, "err", "");
    process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  /** Describes a JVM with this one's class path, and with both streams as its standard output. */
  public static ProcessBuilder java(Class<?> main, String... args) {
    ProcessBuilder java =
        new ProcessBuilder(
            Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            main.getName());
    Collections.addAll(java.command(), args);
    java.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    return java.redirectErrorStream(true);
  }

  public Process process() {
    return process;
  }

  /** Waits for something that must happen before the process ends. */
  public TestProcess awaitWhileAlive(Callable<Boolean> condition) throws Exception {
    Awaitility.await()
        .dontCatchUncaughtExceptions()
        .atMost(PATIENCE)
        .until(() -> condition.call() || !process.isAlive());
    assertThat(condition.call()).as("%s%n%s", read(out), read(err)).isTrue();
    return this;
  }

  /** Waits for a text on standard output. */
  public TestProcess awaitOutput(String text) throws Exception {
    return awaitWhileAlive(() -> read(out).contains(text));
  }

  /** Sends SIGTERM, and waits for the end. */
  public ProcessResult terminate() throws IOException, InterruptedException {
    process.destroy();
    return finish();
  }

  /** Waits for the end. */
  public ProcessResult finish() throws IOException, InterruptedException {
    try (TestProcess self = this) {
      assertThat(process.waitFor(PATIENCE.toMillis(), MILLISECONDS))
          .as("an end in time: %s", read(err))
          .isTrue();
      return new ProcessResult(process.exitValue(), read(out), read(err));
    }
  }

  @Override
  public void close() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
