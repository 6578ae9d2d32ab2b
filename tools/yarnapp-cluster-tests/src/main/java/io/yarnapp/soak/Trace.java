package io.yarnapp.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppSpec;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What a program leaves in a local folder, and what it is told there. It is evidence that does not
 * come from yarnapp's own record.
 */
public final class Trace {
  private static final long PATIENCE_MILLIS = 600_000;

  private final Path folder;

  /** Uses a folder that exists. */
  public Trace(Path folder) {
    this.folder = folder;
  }

  /** The folder's name, which is also the run's key. */
  public String key() {
    return folder.toFile().getName();
  }

  /** The folder. */
  public Path folder() {
    return folder;
  }

  /** The trace of one of the run's instances. */
  public Trace instance(int number) {
    File own = folder.resolve(Integer.toString(number)).toFile();
    own.mkdir();
    return new Trace(own.toPath());
  }

  /** A keyed spec of the program that leaves this trace. */
  public AppSpec.Builder spec() {
    return AppSpec.builder(TracedProgram.class)
        .args(folder.toString())
        .jvmOption("-XX:TieredStopAtLevel=1")
        .key(key())
        .name(key());
  }

  /**
   * As {@link #spec} for a trace that has been released, with a script that starts many times
   * faster and keeps no checkpoint.
   */
  AppSpec.Builder specOfScript() {
    return AppSpec.command("sh")
        .args(
            "-c",
            "trap 'exit 0' TERM; cd \"$0\"; echo fresh >> starts; echo $$ >> workers; read millis code < release; cd - > /dev/null;"
                + " sleep ${millis}e-3; echo $code >> \"$0/ends\"; exit $code",
            folder.toString())
        .key(key())
        .name(key());
  }

  /** One line for each start: the checkpoint that it found, or "fresh". */
  public List<String> starts() {
    return lines("starts");
  }

  /** The exit code of each start that ran to its end. */
  public List<String> ends() {
    return lines("ends");
  }

  /** The process id of each start that has saved its checkpoint and is at work. */
  public List<String> workers() {
    return lines("workers");
  }

  /** Whether a client has begun to launch the program. */
  public boolean launching() {
    return !lines("launching").isEmpty();
  }

  /** Whether a client's call of {@code launch} has returned. */
  public boolean launched() {
    return !lines("launched").isEmpty();
  }

  /** The state that each client has been told for the run. */
  public List<String> answers() {
    return lines("answers");
  }

  /** Lets every start exit with this code. */
  public void release(int exitCode) {
    releaseAfter(Duration.ZERO, exitCode);
  }

  /** Lets every start exit with this code, once it has worked for this long. */
  public void releaseAfter(Duration work, int exitCode) {
    append("release", work.toMillis() + " " + exitCode);
  }

  /** Lets one start, counted from 1, exit with this code. */
  public void releaseStart(int number, int exitCode) {
    append("release-" + number, "0 " + exitCode);
  }

  /** Runs in the program: notes a start and returns its number. */
  int begin(String found) {
    append("starts", found);
    return starts().size();
  }

  /** Runs in the program: waits to be released, notes the end and returns the exit code. */
  int work(int start) throws IOException, InterruptedException {
    append("workers", Files.readSymbolicLink(Paths.get("/proc/self")).toString());
    for (long waited = 0; waited < PATIENCE_MILLIS; waited += 50) {
      List<String> orders = new ArrayList<>(lines("release-" + start));
      orders.addAll(lines("release"));
      if (!orders.isEmpty()) {
        String[] order = orders.get(0).split(" ", 2);
        Thread.sleep(Long.parseLong(order[0]));
        append("ends", order[1]);
        return Integer.parseInt(order[1]);
      }
      Thread.sleep(50);
    }
    throw new IllegalStateException("Nobody released " + folder);
  }

  void append(String file, String line) {
    try {
      Files.write(
          folder.resolve(file),
          (line + "\n").getBytes(UTF_8),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> lines(String file) {
    try {
      return Files.readAllLines(folder.resolve(file));
    } catch (NoSuchFileException none) {
      return Collections.emptyList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
