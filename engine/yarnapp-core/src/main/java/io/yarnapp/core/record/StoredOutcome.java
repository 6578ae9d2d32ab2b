package io.yarnapp.core.record;

import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.core.entry.OutcomeEntry;
import io.yarnapp.core.entry.OutputState;
import io.yarnapp.core.entry.Tally;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/** An outcome entry as the API shows it. */
public final class StoredOutcome implements Outcome {
  final OutcomeEntry entry;
  private final long time;
  private final int attempts;
  final OutputState output;
  final Optional<Tally> tally;

  StoredOutcome(
      OutcomeEntry entry, long time, int attempts, OutputState output, Optional<Tally> tally) {
    this.tally = tally;
    this.entry = entry;
    this.time = time;
    this.attempts = attempts;
    this.output = output;
  }

  /** Returns whether a run's output lacks more than its spec allowed for. */
  public static boolean hasLostOutput(Outcome outcome) {
    return outcome instanceof StoredOutcome
        ? ((StoredOutcome) outcome).output.compareTo(OutputState.CUT) > 0
        : !outcome.outputComplete();
  }

  StoredOutcome withOutputLost() {
    return new StoredOutcome(entry, time, attempts, OutputState.LOST, tally);
  }

  @Override
  public RunState state() {
    return entry.ending.state();
  }

  @Override
  public OptionalInt exitCode() {
    return entry.ending.exitCode();
  }

  @Override
  public String message() {
    return entry.ending.message();
  }

  @Override
  public int attempts() {
    return attempts;
  }

  @Override
  public boolean stopped() {
    return entry.ending.stopped();
  }

  @Override
  public boolean outputComplete() {
    return output == OutputState.COMPLETE;
  }

  @Override
  public Optional<Failure> failure() {
    return entry.ending.failure().map(Failure.class::cast);
  }

  @Override
  public String stderrTail() {
    return entry.ending.stderrTail().orElse("");
  }

  @Override
  public Map<String, String> results() {
    return entry.ending.results();
  }

  @Override
  public Map<Integer, RunState> unsuccessfulInstances() {
    Map<Integer, RunState> states = new TreeMap<>();
    tally.ifPresent(all ->
        all.instancesThat(state -> state != RunState.SUCCEEDED).stream()
            .forEach(number -> states.put(number, all.state(number))));
    return Collections.unmodifiableMap(states);
  }

  @Override
  public Instant endedAt() {
    return Instant.ofEpochMilli(time);
  }

  @Override
  public String toString() {
    return state() + ": " + message();
  }
}
