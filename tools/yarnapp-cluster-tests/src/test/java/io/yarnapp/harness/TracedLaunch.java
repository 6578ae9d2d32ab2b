package io.yarnapp.harness;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.soak.Trace;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** A launch, and the trace that its program leaves. */
public record TracedLaunch(Trace trace, Future<Run> launch) {
  public Run run() {
    try {
      return launch.get(FaultCluster.PATIENCE.toSeconds(), SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      throw new AssertionError("Cannot launch " + trace.key(), e);
    }
  }

  public String applicationId() {
    return run().status().applicationId();
  }

  public void awaitWorking() {
    awaitWorking(1);
  }

  /** Waits until this many starts have saved their checkpoint. */
  public void awaitWorking(int starts) {
    Run run = run();
    FaultCluster.await(trace.key() + " to work")
        .until(() -> trace.workers().size() >= starts || run.future().isDone());
    assertThat(trace.workers())
        .as(() -> trace.key() + ": " + run.status().outcome().map(Outcome::message))
        .hasSize(starts);
  }

  public void succeed() {
    trace.release(0);
  }

  public Outcome expect(RunState state) {
    try {
      Outcome outcome = run().await(FaultCluster.PATIENCE);
      assertThat(outcome.state()).as("%s: %s", trace.key(), outcome.message()).isEqualTo(state);
      return outcome;
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError(trace.key() + " has no outcome: " + e.getMessage(), e);
    }
  }

  public void assertStartedOnce() {
    assertThat(trace.starts()).as(trace.key()).containsExactly("fresh");
  }

  public void assertRestartedFromItsCheckpoint() {
    assertThat(trace.starts()).as(trace.key()).containsExactly("fresh", "saved by 1");
  }
}
