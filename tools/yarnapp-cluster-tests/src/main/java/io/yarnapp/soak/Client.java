package io.yarnapp.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import io.yarnapp.Placement;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** A client in a JVM of its own, so that it can be killed at any point. */
public final class Client implements AutoCloseable {
  /** The way that uses Hadoop's {@code Job} in place of a backend. */
  public static final String PLAIN_JOB = "plain-job";

  /** The way that sends all runs to one pool, which has this name too. */
  static final String POOL = "pool";

  /** The way whose runs have instances, in each {@link Shape}. */
  static final String INSTANCES = "instances";

  private final Process process;

  /**
   * Starts a client of a backend, of a pool or of {@link #PLAIN_JOB}. It works and logs in the
   * folder.
   */
  public Client(String way, Map<String, String> settings, Path folder) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(
        command, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.io.tmpdir=" + folder);
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(joining(File.pathSeparator));
    Collections.addAll(command, "-cp", classPath, ClientMain.class.getName(), way);
    settings.forEach((name, value) -> Collections.addAll(command, name, value));
    process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(
                ProcessBuilder.Redirect.appendTo(folder.resolve("clients.log").toFile()))
            .start();
  }

  /** Tells the client to see the trace's program through. */
  public void order(Trace trace, int restarts, Placement placement) throws IOException {
    process
        .getOutputStream()
        .write((restarts + " " + placement + " " + trace.folder() + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Kills it with SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly();
    while (process.isAlive()) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(5));
    }
  }
}
