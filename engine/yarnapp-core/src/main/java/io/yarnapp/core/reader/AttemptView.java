package io.yarnapp.core.reader;

import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.Size;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.Progress;
import io.yarnapp.core.entry.Usage;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A claim and its ending, as the API shows them together. */
final class AttemptView implements RunStatus.Attempt {
  private final RunRecord run;
  private final Claim claim;
  private final Progress latest;

  /** Takes the status of the run's latest attempt. */
  AttemptView(RunRecord run, Claim claim, Progress latest) {
    this.run = run;
    this.claim = claim;
    this.latest = latest;
  }

  private <T> Optional<T> ifEnded(List<T> ofEndedAttempts) {
    return run.isOpen(claim)
        ? Optional.empty()
        : Optional.of(ofEndedAttempts.get(claim.attempt - 1));
  }

  private Optional<Usage> usage() {
    return run.isOpen(claim)
        ? Optional.ofNullable(latest.usage)
        : ifEnded(run.endings()).flatMap(Ending::usage);
  }

  @Override
  public int number() {
    return claim.attempt;
  }

  @Override
  public String host() {
    return claim.entry.host();
  }

  @Override
  public String applicationId() {
    return claim.application;
  }

  @Override
  public String containerId() {
    return claim.entry.container();
  }

  @Override
  public Instant startedAt() {
    return Instant.ofEpochMilli(claim.time);
  }

  @Override
  public Optional<Instant> endedAt() {
    return ifEnded(run.endTimes()).map(Instant::ofEpochMilli);
  }

  @Override
  public RunState state() {
    return ifEnded(run.endings()).map(Ending::state).orElse(RunState.RUNNING);
  }

  @Override
  public OptionalInt exitCode() {
    return ifEnded(run.endings()).map(Ending::exitCode).orElse(OptionalInt.empty());
  }

  @Override
  public Optional<String> message() {
    return ifEnded(run.endings()).map(Ending::message);
  }

  @Override
  public Optional<Size> peakMemory() {
    return usage().flatMap(Usage::peakMemory);
  }

  @Override
  public Optional<Duration> cpuTime() {
    return usage().map(used -> Duration.ofMillis(used.cpuMillis));
  }

  @Override
  public String toString() {
    return "attempt " + number() + " " + state();
  }
}
