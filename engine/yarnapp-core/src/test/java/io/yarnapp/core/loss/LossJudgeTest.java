package io.yarnapp.core.loss;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LossJudgeTest {
  private final Ticker clock = Records.simulatedClock();
  private Journal journal;
  private Claim claim;
  private LossJudge judge;

  private void claim() throws IOException {
    journal = Records.launch(new MemoryStore(clock), AppSpec.builder("Main"), clock);
    claim = Records.claim(journal);
    judge = new LossJudge(journal, clock, (run, attempt) -> {});
  }

  @ParameterizedTest
  @CsvSource({"OUT_OF_MEMORY,FAILED", "KILLED_ON_REQUEST,CANCELLED", "OTHER,LOST"})
  void theExitGivesTheStateAndOnlyTheRecordSaysStopped(ContainerExit.Cause cause, RunState state)
      throws IOException {
    for (boolean marked : List.of(false, true)) {
      claim();
      if (marked) {
        journal.files(claim).markStopped();
      }

      judge.settle(claim, new ContainerExit(cause, "beyond the 'PHYSICAL' memory limit"));

      Outcome outcome = journal.known().outcome().orElseThrow();
      assertThat(outcome.state()).isEqualTo(state);
      assertThat(outcome.stopped()).isEqualTo(marked);
      assertThat(outcome.outputComplete()).isFalse();
    }
  }

  @Test
  void aClientLeavesAnAttemptAloneForAsLongAsItBeats() throws Exception {
    claim();
    for (int beat = 1; beat < 5; beat++, clock.sleep(journal.known().silence())) {
      journal.files(claim).beat(beat);
      judge.settleIfSilent(claim, () -> ContainerExit.lost(""));
    }
    assertThat(journal.known().finished()).isFalse();

    judge.settleIfSilent(claim, () -> ContainerExit.lost(""));

    assertThat(journal.known().state()).isEqualTo(RunState.LOST);
  }

  @Test
  void aSuccessorWaitsForWordOfTheStopButNotForEver() throws Exception {
    claim();
    journal.files(claim).markStopped();
    judge.settleAfterStop(claim, () -> ContainerExit.lost(""));
    assertThat(clock.elapsed()).isZero();

    claim();
    judge.settleAfterStop(claim, () -> ContainerExit.lost(""));

    assertThat(clock.elapsed()).isGreaterThanOrEqualTo(journal.known().silence());
    assertThat(journal.known().state()).isEqualTo(RunState.LOST);
  }
}
