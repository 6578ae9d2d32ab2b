package io.yarnapp.soak;

import io.yarnapp.Placement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** One run of the soak: what was asked for, and how the evidence compares. */
final class SoakRun {
  private static final Duration ENDLESS = Duration.ofMinutes(3);
  private static final int MAX_ERRORS = 20;

  final Trace trace;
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
    trace.releaseAfter(Duration.ofMillis(random.nextInt(pace.longestWorkMillis)), exitCode);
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
    return trace.starts().size() > restarts + 1;
  }

  /**
   * {@code LOST} claims nothing. A job cannot say it, so its failure may stand for a killed task.
   */
  boolean answeredFalsely(boolean canSayLost) {
    boolean succeeded = trace.ends().contains("0");
    boolean failed =
        trace.ends().contains("3") || trace.starts().isEmpty() || (!canSayLost && !succeeded);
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
        && (answers().contains("LOST")
            || (answers().contains("FAILED") && trace.starts().isEmpty()));
  }

  @Override
  public String toString() {
    return String.format(
        "%s: %s, restarts(%d), exit %d; started %d times, ended %s, answered %s %s, first error %s",
        trace.key(),
        placement,
        restarts,
        exitCode,
        trace.starts().size(),
        trace.ends(),
        answers(),
        trace.lines("messages"),
        trace.lines("errors").stream().findFirst().orElse("none"));
  }
}
