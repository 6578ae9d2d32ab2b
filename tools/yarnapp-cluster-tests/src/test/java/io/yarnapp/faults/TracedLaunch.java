package io.yarnapp.faults;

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
record TracedLaunch(Trace trace, Future<Run> launch) {
  Run run() {
    try {
      return launch.get(FaultCluster.PATIENCE.toSeconds(), SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      throw new AssertionError("Cannot launch " + trace.key(), e);
    }
  }

  String applicationId() {
    return run().status().applicationId();
  }

  void awaitWorking() {
    awaitWorking(1);
  }

  /** Waits until this many starts have saved their checkpoint. */
  void awaitWorking(int starts) {
    Run run = run();
    FaultCluster.await(trace.key() + " to work")
        .until(() -> trace.workers().size() >= starts || run.future().isDone());
    assertThat(trace.workers())
        .as(() -> trace.key() + ": " + run.status().outcome().map(Outcome::message))
        .hasSize(starts);
  }

  void succeed() {
    trace.release(0);
  }

  Outcome expect(RunState state) {
    try {
      Outcome outcome = run().await(FaultCluster.PATIENCE);
      assertThat(outcome.state()).as("%s: %s", trace.key(), outcome.message()).isEqualTo(state);
      return outcome;
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError(trace.key() + " has no outcome: " + e.getMessage(), e);
    }
  }

  void assertStartedOnce() {
    assertThat(trace.starts()).as(trace.key()).containsExactly("fresh");
  }

  void assertRestartedFromItsCheckpoint() {
    assertThat(trace.starts()).as(trace.key()).containsExactly("fresh", "saved by 1");
  }
}
