package io.yarnapp.testkit.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.Size;
import io.yarnapp.testkit.contract.programs.Silent;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationTimeout;
import org.apache.hadoop.yarn.api.records.ApplicationTimeoutType;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;

/**
 * Runs wait in queues openly, and can be ended there. Only one subject may run this per cluster.
 */
abstract class YarnQueueContract extends YarnContract {
  YarnQueueContract(Subject subject) {
    super(subject);
  }

  @Test
  void aQueuedRunSaysWhyItWaitsAndEndsWithoutStarting() throws Exception {
    Map<String, String> root = subject.freshRoot(newFolder());
    Launcher own = open(root);
    Stage held = newStage();
    Run blocker = own.launch(spec(Waiter.class, held).queue("single").restarts(1).build());
    awaitEvent(blocker, held, Stage.STARTED);
    Stage never = newStage();
    AppSpec queued = shell("true", never).queue("single").build();

    Run cancelled = own.launch(queued);
    Run late = own.launch(queued.toBuilder().startTimeout(Duration.ofSeconds(2)).build());

    eventually()
        .untilAsserted(() ->
            assertThat(cancelled.status().waitingFor().orElse("")).containsIgnoringCase("limit"));
    assertThat(cancelled.status().state()).isEqualTo(RunState.PENDING);
    cancelled.cancel();
    assertThat(awaitState(cancelled, RunState.CANCELLED).attempts()).isZero();
    assertThat(awaitState(late, RunState.TIMED_OUT).attempts()).isZero();
    awaitFinalStatus(cancelled.status().applicationId(), FinalApplicationStatus.KILLED);
    awaitFinalStatus(late.status().applicationId(), FinalApplicationStatus.KILLED);

    Duration limit = Duration.ofSeconds(3);
    RunStatus abandoned = launchAndLeave(root, queued.toBuilder().startTimeout(limit));
    Thread.sleep(limit.toMillis());

    // A kill from outside is a cancellation too, and so uses no restart.
    cluster()
        .yarnClient()
        .killApplication(ApplicationId.fromString(blocker.status().applicationId()));
    awaitState(blocker, RunState.CANCELLED);
    // With no client, it is the supervisor that finds itself too late.
    awaitFinalStatus(abandoned.applicationId(), FinalApplicationStatus.FAILED);
    assertThat(awaitState(own.attach(abandoned.id()), RunState.TIMED_OUT).attempts()).isZero();
    eventually()
        .untilAsserted(
            () -> assertThat(filesBelow(root.get("yarnapp.root") + "/staging")).isEmpty());
    assertThat(held.starts()).isOne();
    assertThat(never.starts()).isZero();
  }

  @Test
  void aLargeProgramOutlivesItsLauncherOnAQueueWithLittleRoomForApplicationMasters()
      throws Exception {
    Stage stage = newStage();
    AppSpec spec =
        spec(Silent.class, stage)
            .args("0")
            .placement(Placement.AUTO)
            .queue("narrow")
            .memory(Size.ofGibibytes(4))
            .build();
    String id;
    try (Launcher brief = open(Collections.emptyMap())) {
      id = brief.launch(spec).id();
    }
    stage.mark(Stage.RELEASED);

    Map<String, String> results = awaitState(launcher.attach(id), RunState.SUCCEEDED).results();

    assertThat(ContainerId.fromString(results.get("containerId")).getContainerId())
        .isGreaterThan(1);
    assertThat(Integer.parseInt(results.getOrDefault("heapMebibytes", "0"))).isBetween(2048, 4096);
    assertThat(results).containsEntry("seesHadoop", "true");
  }

  @Test
  void withNoClientAliveAStartedProgramIsFreeOfItsStartTimeoutAndBoundByItsTimeout()
      throws Exception {
    Stage stage = newStage();
    RunStatus left =
        launchAndLeave(
            Collections.emptyMap(),
            shell("sleep 1000", stage).startTimeout(PATIENCE).timeout(Duration.ofSeconds(5)));

    eventually().until(() -> stage.reached(Stage.STARTED));
    ApplicationTimeout lifetime =
        report(left.applicationId()).getApplicationTimeouts().get(ApplicationTimeoutType.LIFETIME);
    assertThat(requireNonNull(lifetime).getExpiryTime()).isEqualTo("UNLIMITED");
    assertThat(
            awaitFinalStatus(left.applicationId(), FinalApplicationStatus.FAILED).getDiagnostics())
        .contains("TIMED_OUT");
    assertThat(awaitState(launcher.attach(left.id()), RunState.TIMED_OUT).attempts()).isOne();
  }

  private RunStatus launchAndLeave(Map<String, String> settings, AppSpec.Builder spec) {
    try (Launcher brief = open(settings)) {
      return brief.launch(spec.build()).status();
    }
  }
}
