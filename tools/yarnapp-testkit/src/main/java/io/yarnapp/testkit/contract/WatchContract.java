package io.yarnapp.testkit.contract;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Any client can see where a run stands and wait for it, and waiting never disturbs it. */
abstract class WatchContract extends Contract {
  private final List<RunState> heard = new CopyOnWriteArrayList<>();
  private Stage stage;
  private Run run;

  WatchContract(Subject subject) {
    super(subject);
  }

  /** The steps share one run, and so take place in order. */
  @TestFactory
  @Execution(ExecutionMode.SAME_THREAD)
  Stream<DynamicTest> whileItRunsAndAfterwards() {
    return Stream.of(
        dynamicTest("status shows progress", this::statusShowsProgress),
        dynamicTest("a deadline ends only the wait", this::deadlineEndsOnlyTheWait),
        dynamicTest("an interrupt ends only the wait", this::interruptEndsOnlyTheWait),
        dynamicTest("every client gets the outcome", this::everyClientGetsTheOutcome),
        dynamicTest("listeners hear each state", this::listenersHearEachState),
        dynamicTest("a late cancel changes nothing", this::lateCancelChangesNothing));
  }

  @BeforeAll
  final void startWaiter() throws IOException {
    stage = newStage();
    run = launcher.launch(spec(Waiter.class, stage).name("watched 微博").build());
    run.onStateChange(state -> {
      throw new IllegalStateException("A listener's own fault, thrown by the contract suite");
    });
    run.onStateChange(heard::add);
    awaitEvent(run, stage, Stage.STARTED);
  }

  private void statusShowsProgress() {
    eventually().untilAsserted(() -> assertThat(run.status().statusLine()).hasValue("reading 微博"));
    RunStatus status = run.status();
    assertThat(status.id()).isEqualTo(run.id());
    assertThat(status.name()).isEqualTo("watched 微博");
    assertThat(status.backend()).isEqualTo(subject.backend());
    assertThat(status.state()).isEqualTo(RunState.RUNNING);
    assertThat(status.attempt()).isOne();
    assertThat(status.progress()).isEqualTo(0.25);
    assertThat(status.host()).isPresent();
    assertThat(status.outcome()).isEmpty();
    eventually().until(() -> heard.contains(RunState.RUNNING));
  }

  private void deadlineEndsOnlyTheWait() {
    assertThatThrownBy(() -> run.await(Duration.ofMillis(50)))
        .isInstanceOf(TimeoutException.class)
        .hasMessageContaining(run.id());
    assertThat(run.future().cancel(true)).isTrue();
    assertThat(run.status().state()).isEqualTo(RunState.RUNNING);
  }

  private void interruptEndsOnlyTheWait() {
    FutureTask<Outcome> wait = new FutureTask<>(run::await);
    Thread waiting = new Thread(wait, "contract-waiter");
    waiting.start();
    eventually().until(() -> waiting.getState().name().endsWith("WAITING"));

    waiting.interrupt();

    assertThatThrownBy(() -> wait.get(PATIENCE.toMillis(), MILLISECONDS))
        .hasCauseInstanceOf(InterruptedException.class);
    assertThat(run.status().state()).isEqualTo(RunState.RUNNING);
  }

  private void everyClientGetsTheOutcome() throws Exception {
    Run other = open(Collections.emptyMap()).attach(run.id());
    assertThat(other.attached()).isTrue();
    assertThat(run.attached()).isFalse();

    stage.mark(Stage.RELEASED);

    Outcome outcome = awaitState(other, RunState.SUCCEEDED);
    assertThat(run.future().get(PATIENCE.toMillis(), MILLISECONDS).endedAt())
        .isEqualTo(outcome.endedAt());
    assertThat(run.status().progress()).isOne();
    assertThat(outcome.results())
        .containsEntry("contexts", "1")
        .containsEntry("runId", run.id())
        .containsEntry("attempt", "1")
        .containsEntry("applicationId", run.status().applicationId())
        .containsEntry("odd = name", " two\nlines 微博")
        .doesNotContainKey("large");
    assertThat(outcome.results().get("refusal")).contains("64 KiB");
  }

  private void listenersHearEachState() {
    List<RunState> late = new CopyOnWriteArrayList<>();
    run.onStateChange(late::add);

    eventually().until(() -> heard.contains(RunState.SUCCEEDED) && !late.isEmpty());

    assertThat(heard).endsWith(RunState.RUNNING, RunState.SUCCEEDED).doesNotHaveDuplicates();
    assertThat(late).containsExactly(RunState.SUCCEEDED);
  }

  private void lateCancelChangesNothing() throws Exception {
    run.cancel();

    awaitState(open(Collections.emptyMap()).attach(run.id()), RunState.SUCCEEDED);
    assertThat(stage.starts()).isOne();
  }
}
