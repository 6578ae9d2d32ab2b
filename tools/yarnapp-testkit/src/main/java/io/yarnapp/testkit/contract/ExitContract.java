package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.programs.Exiter;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Thrower;
import org.junit.jupiter.api.Test;

/** The way in which a program ends decides its outcome, and does not start it again. */
abstract class ExitContract extends Contract {
  ExitContract(Subject subject) {
    super(subject);
  }

  @Test
  void exitWithZeroIsSuccess() throws Exception {
    Stage stage = newStage();

    Run run = launcher.launch(spec(Exiter.class, stage).args("0").build());

    Outcome outcome = awaitState(run, RunState.SUCCEEDED);
    assertThat(outcome.succeeded()).isTrue();
    assertThat(outcome.exitCode()).hasValue(0);
    assertThat(outcome.attempts()).isEqualTo(stage.starts()).isOne();
  }

  @Test
  void anotherCodeIsFailureAndUsesNoRestart() throws Exception {
    Stage stage = newStage();

    Run run = launcher.launch(spec(Exiter.class, stage).args("3").restarts(1).build());

    Outcome outcome = awaitState(run, RunState.FAILED);
    assertThat(outcome.succeeded()).isFalse();
    assertThat(outcome.exitCode()).hasValue(3);
    assertThat(outcome.failure()).isEmpty();
    assertThat(outcome.stderrTail()).isEqualTo("leaving\n");
    assertThat(outcome.attempts()).isEqualTo(stage.starts()).isOne();
  }

  @Test
  void anExceptionFailsTheRunAtOnceAndIsReportedInFull() throws Exception {
    Stage stage = newStage();

    Run run = launcher.launch(spec(Thrower.class, stage).build());

    Outcome outcome = awaitState(run, RunState.FAILED);
    Outcome.Failure failure = outcome.failure().orElseThrow(AssertionError::new);
    assertThat(failure.className()).isEqualTo("java.io.IOException");
    assertThat(failure.message()).isEqualTo("No 微博 today");
    assertThat(failure.stackTrace())
        .contains("Thrower.execute", "Caused by: java.lang.IllegalStateException: the cause");
    assertThat(outcome.exitCode()).hasValue(1);
    assertThat(outcome.stderrTail()).contains("warning 999\n").doesNotContain("warning 0\n");
    assertThat(outcome.attempts()).isEqualTo(stage.starts()).isOne();
  }
}
