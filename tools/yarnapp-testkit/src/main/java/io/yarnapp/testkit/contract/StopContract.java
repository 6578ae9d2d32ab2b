package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.fixtures.Processes;
import io.yarnapp.testkit.contract.programs.Sleepers;
import io.yarnapp.testkit.contract.programs.SlowStopper;
import io.yarnapp.testkit.contract.programs.Stage;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** Cancelling and timing out stop every process of a program, first by asking. */
abstract class StopContract extends Contract {
  StopContract(Subject subject) {
    super(subject);
  }

  @Test
  void cancelLetsTheProgramTidyUpAndLeavesNoProcess() throws Exception {
    Stage stage = newStage();
    Run run = launcher.launch(spec(SlowStopper.class, stage).retries(1).restarts(1).build());
    awaitEvent(run, stage, SlowStopper.READY);
    assertThat(Processes.alive(stage)).hasSize(3);

    open(Collections.emptyMap()).attach(run.id()).cancel();

    Outcome outcome = awaitState(run, RunState.CANCELLED);
    assertThat(outcome.exitCode()).isEmpty();
    assertThat(outcome.stopped()).isTrue();
    assertThat(run.stdout()).isEqualTo("tidying up\n");
    eventually().untilAsserted(() -> assertThat(Processes.alive(stage)).isEmpty());
    assertThat(outcome.attempts()).isEqualTo(stage.starts()).isOne();
  }

  @Test
  void timeoutKillsAProgramAndItsChildThatIgnoreSigterm() throws Exception {
    Stage stage = newStage();

    Run run =
        launcher.launch(
            shell("trap '' TERM; sleep 300 & echo $! >> \"$1\"; wait", stage)
                .args(stage.file(Sleepers.SLEEPING).toString())
                .timeout(Duration.ofSeconds(3))
                .gracePeriod(Duration.ofMillis(500))
                .build());

    Outcome outcome = awaitState(run, RunState.TIMED_OUT);
    assertThat(outcome.exitCode()).isEmpty();
    assertThat(outcome.stopped()).isTrue();
    assertThat(stage.marks(Sleepers.SLEEPING)).hasSize(1);
    assertThat(Processes.alive(stage)).isEmpty();
    assertThat(outcome.attempts()).isEqualTo(stage.starts()).isOne();
  }
}
