package io.yarnapp.testkit.contract.programs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * A folder on this machine through which a test and its program tell each other of events. It is
 * evidence that does not pass through the backend under test.
 */
public final class Stage {
  /** Marked once at each start of a program, with its process id. */
  public static final String STARTED = "started";

  /** Marked by the test to let a waiting program go on. */
  public static final String RELEASED = "released";

  /** A program whose test has died ends by itself after this long. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(4);

  private final Path folder;

  /** Uses an existing folder. */
  public Stage(Path folder) {
    this.folder = folder;
  }

  /** Finds the stage in a program's first argument and marks the start. */
  static Stage enter(String... args) {
    Stage stage = new Stage(Paths.get(args[0]));
    stage.mark(STARTED, ManagementFactory.getRuntimeMXBean().getName().replaceAll("@.*", ""));
    return stage;
  }

  /** Returns a file in the stage's folder. */
  public Path file(String name) {
    return folder.resolve(name);
  }

  /** Notes that an event has happened. */
  public void mark(String event) {
    mark(event, "");
  }

  /** Notes that an event has happened, with one line of detail. */
  public void mark(String event, String detail) {
    try {
      Files.write(
          file(event),
          Collections.singleton(detail),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the detail of each time that the event has happened. */
  public List<String> marks(String event) {
    try {
      return Files.exists(file(event)) ? Files.readAllLines(file(event)) : Collections.emptyList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns whether the event has happened. */
  public boolean reached(String event) {
    return !marks(event).isEmpty();
  }

  /** Returns how many times a program has started on this stage. */
  public int starts() {
    return marks(STARTED).size();
  }

  /** Waits in a program for an event. */
  void await(String event) {
    long start = System.nanoTime();
    while (!reached(event)) {
      if (System.nanoTime() - start > LONGEST_WAIT.toNanos()) {
        throw new IllegalStateException("The test never marked \"" + event + "\"");
      }
      try {
        Thread.sleep(20);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException("Interrupted while waiting for \"" + event + "\"", e);
      }
    }
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
