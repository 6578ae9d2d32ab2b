package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.programs.Flaky;
import io.yarnapp.testkit.contract.programs.Stage;
import org.junit.jupiter.api.Test;

/** A failed program starts again only as often as its spec allows, and finds its checkpoint. */
abstract class RetryContract extends Contract {
  RetryContract(Subject subject) {
    super(subject);
  }

  @Test
  void aRetryFindsTheLastCheckpointAndSuccessEndsTheRetries() throws Exception {
    Stage stage = newStage();

    Run run = launcher.launch(spec(Flaky.class, stage).args("2").retries(3).build());

    Outcome outcome = awaitState(run, RunState.SUCCEEDED);
    assertThat(run.stdout()).isEqualTo("1 found nothing\n2 found 微博 1\n");
    assertThat(outcome.results()).containsOnlyKeys("attempt 2");
    assertThat(outcome.failure()).isEmpty();
    assertThat(outcome.attempts()).isEqualTo(stage.starts()).isEqualTo(2);
  }

  @Test
  void theLastFailureIsTheOutcomeOnceRetriesAreUsedUp() throws Exception {
    Stage stage = newStage();

    Run run = launcher.launch(spec(Flaky.class, stage).args("9").retries(1).build());

    Outcome outcome = awaitState(run, RunState.FAILED);
    assertThat(outcome.failure().map(Outcome.Failure::message)).hasValue("attempt 2 failed");
    assertThat(outcome.attempts()).isEqualTo(stage.starts()).isEqualTo(2);
  }
}
