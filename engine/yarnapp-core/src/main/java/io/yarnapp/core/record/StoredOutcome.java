package io.yarnapp.core.record;

import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.core.Fields;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** An outcome entry as the API shows it. */
final class StoredOutcome implements Outcome {
  private final Fields entry;
  private final RunState state;
  private final int attempts;

  final OutputState output;

  StoredOutcome(Fields entry, int attempts, OutputState output) {
    this.output = output;
    this.entry = entry;
    this.state = RunState.valueOf(entry.text("state"));
    this.attempts = attempts;
  }

  @Override
  public RunState state() {
    return state;
  }

  @Override
  public OptionalInt exitCode() {
    return entry.optional("exitCode").isPresent()
        ? OptionalInt.of(entry.integer("exitCode"))
        : OptionalInt.empty();
  }

  @Override
  public String message() {
    return entry.text("message");
  }

  @Override
  public int attempts() {
    return attempts;
  }

  @Override
  public boolean stopped() {
    return entry.flag("stopped");
  }

  @Override
  public boolean outputComplete() {
    return output == OutputState.COMPLETE;
  }

  @Override
  public Optional<Failure> failure() {
    return entry.optional("failure.class").map(present -> new Thrown());
  }

  @Override
  public String stderrTail() {
    return entry.optional("stderrTail").orElse("");
  }

  @Override
  public Map<String, String> results() {
    return entry.map("result");
  }

  @Override
  public Instant endedAt() {
    return Instant.ofEpochMilli(entry.number("time"));
  }

  StoredOutcome withOutputLost() {
    return new StoredOutcome(entry, attempts, OutputState.LOST);
  }

  /** Format 1 has no field for this, but a program that gave its exit code has ended. */
  boolean lastAttemptStopped() {
    return stopped()
        || entry.optional("lastStopped").map(Boolean::valueOf).orElse(exitCode().isPresent());
  }

  boolean refused() {
    return entry.flag("refused");
  }

  @Override
  public String toString() {
    return state + ": " + message();
  }

  private final class Thrown implements Failure {
    @Override
    public String className() {
      return entry.text("failure.class");
    }

    @Override
    public String message() {
      return entry.text("failure.message");
    }

    @Override
    public String stackTrace() {
      return entry.text("failure.trace");
    }
  }
}
