package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.testkit.contract.programs.Member;
import io.yarnapp.testkit.contract.programs.Stage;
import java.io.File;
import org.junit.jupiter.api.Test;

/** Instances that start together. */
abstract class GroupContract extends InstanceContract {
  GroupContract(Subject subject) {
    super(subject);
  }

  @Test
  void membersFindEachOtherAndARetryStartsAllAgain() throws Exception {
    Stage stage = newStage();
    stage.mark("fail-1-2");
    AppSpec.Builder spec = spec(Member.class, stage).instances(3).together(true).retries(1);
    if (isRefused(spec)) {
      return;
    }
    Run run = launcher.launch(spec.build());

    assertThat(awaitState(run, RunState.SUCCEEDED).attempts())
        .isEqualTo(stage.starts())
        .isEqualTo(6);
    assertThat(run.status().history())
        .extracting(RunStatus.Attempt::state)
        .containsExactly(RunState.FAILED, RunState.SUCCEEDED);
    for (int number = 0; number < 3; number++) {
      assertThat(run.instance(number).stdout())
          .isEqualTo("attempt 1 found nothing\nattempt 2 found that of " + number + "\n");
      assertThat(run.instance(number).status().outcome().get().results())
          .containsEntry("greeters", "[0, 1, 2]");
    }
  }

  @Test
  void oneFailureStopsTheOthersAndIsNamed() throws Exception {

    Stage stage = newStage();
    String script =
        "echo $YARNAPP_PEERS; [ $i = 1 ] || exec sleep 100; " + AWAIT_RELEASE + "exit 5";
    AppSpec.Builder spec = instances(2, script, stage).together(true);
    if (isRefused(spec)) {
      return;
    }
    Run run = launcher.launch(spec.build());
    awaitCount(run, RunState.RUNNING, 2);
    eventually().until(() -> stage.starts() == 2 && run.stdout().contains("[0]"));

    stage.mark(Stage.RELEASED);

    Outcome outcome = awaitState(run, RunState.FAILED);
    assertThat(outcome.message())
        .contains(
            "FAILED: 1; CANCELLED: 0",
            "The first cause was instance 1: The program exited with code 5");
    assertThat(outcome.exitCode()).hasValue(5);
    assertThat(outcome.stopped()).isTrue();
    assertThat(stage.marks(Stage.STARTED))
        .hasSize(2)
        .noneMatch(pid -> new File("/proc", pid).exists());
    assertThat(run.instance(0).stdout())
        .matches("[^:,]+:\\d+,[^:,]+:\\d+\n")
        .isEqualTo(run.instance(1).stdout());
  }

  /** Checks that a subject which has no groups says so, and returns whether this is one. */
  private boolean isRefused(AppSpec.Builder spec) {
    if (subject.isJob()) {
      assertRefused(launcher, spec, "cannot start instances together", "--backend native-am");
    } else if (subject.isPooled()) {
      assertThatThrownBy(spec::build).hasMessageContaining("leave out the pool");
    }
    return subject.isJob() || subject.isPooled();
  }
}
