package io.yarnapp.soak;

import static java.util.stream.Collectors.toList;

import io.yarnapp.Placement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of the soak: what was asked for, and how the evidence compares. */
final class SoakRun {
  private static final Duration ENDLESS = Duration.ofMinutes(3);
  private static final int MAX_ERRORS = 20;

  final Trace trace;

  /** That of each instance, or the run's own. */
  final List<Trace> programs = new ArrayList<>();

  private final @Nullable Shape shape;
  private final int restarts;
  private final int exitCode;
  private final Placement placement;
  private final long placedAt = System.nanoTime();
  private boolean exposed;

  SoakRun(Path folder, Random random, Pace pace) throws IOException {
    trace = new Trace(Files.createDirectories(folder));
    restarts = random.nextInt(2);
    exitCode = random.nextInt(5) == 0 ? 3 : 0;
    placement = random.nextInt(4) == 0 ? Placement.SEPARATE : Placement.SHARED;
    shape =
        pace.hasInstances()
            ? Arrays.asList(Shape.values()).get(random.nextInt(Shape.values().length))
            : null;
    if (shape == null) {
      programs.add(trace);
    } else {
      trace.append("shape", shape.name());
      IntStream.range(0, shape.instances()).mapToObj(trace::instance).forEach(programs::add);
    }
    for (int i = 0; i < programs.size(); i++) {
      programs
          .get(i)
          .releaseAfter(
              Duration.ofMillis(random.nextInt(pace.longestWorkMillis)),
              i == programs.size() / 2 ? exitCode : 0);
    }
  }

  void giveTo(Client client) throws IOException {
    client.order(trace, restarts, placement);
  }

  /** Notes a kill in the cluster that may have cost this run a container. */
  void expose() {
    exposed = true;
  }

  boolean awaited() {
    return answers().isEmpty()
        && trace.lines("errors").size() < MAX_ERRORS
        && System.nanoTime() - placedAt < ENDLESS.toNanos();
  }

  List<String> answers() {
    return trace.answers();
  }

  boolean startedTooOften() {
    return programs.stream().anyMatch(program -> program.starts().size() > restarts + 1);
  }

  private boolean neverStarted() {
    return programs.stream().allMatch(program -> program.starts().isEmpty());
  }

  /**
   * {@code LOST} claims nothing. A job cannot say it, so its failure may stand for a killed task.
   */
  boolean answeredFalsely(boolean canSayLost) {
    boolean succeeded = programs.stream().allMatch(program -> program.ends().contains("0"));
    // An array with an instance that was lost must not pass for a plain failure.
    boolean failed =
        (programs.stream().anyMatch(program -> program.ends().contains("3"))
                && (shape == Shape.GROUP
                    || programs.stream().noneMatch(program -> program.ends().isEmpty())))
            || neverStarted()
            || (!canSayLost && !succeeded);
    for (String answer : answers()) {
      boolean truthful =
          answer.equals("LOST")
              || (answer.equals("SUCCEEDED") && succeeded)
              || (answer.equals("FAILED") && failed);
      if (!truthful || !answer.equals(answers().get(0))) {
        return true;
      }
    }
    return false;
  }

  /** A run may be lost, or fail before it starts, only if something in the cluster was killed. */
  boolean lostWithoutCause() {
    return !exposed
        && (answers().contains("LOST") || (answers().contains("FAILED") && neverStarted()));
  }

  @Override
  public String toString() {
    return String.format(
        "%s: %s, restarts(%d), exit %d; started %s times, ended %s, answered %s %s, first error %s",
        trace.key(),
        shape != null ? shape : placement,
        restarts,
        exitCode,
        programs.stream().map(program -> program.starts().size()).collect(toList()),
        programs.stream().map(Trace::ends).collect(toList()),
        answers(),
        trace.lines("messages"),
        trace.lines("errors").stream().findFirst().orElse("none"));
  }
}
