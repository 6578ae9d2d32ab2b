package io.yarnapp.core.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FateTest {
  private static final AppSpec SPEC = AppSpec.builder("Program").build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "AM Container for appattempt_1_0001_000001 exited with  exitCode: -104|FAILED",
        "Container is running 512B beyond the 'VIRTUAL' memory limit.|FAILED",
        "Container exited with a non-zero exit code 137. Killed by external signal|LOST",
        "exitCode: -100. Container released on a *lost* node|LOST",
        "exitCode: -102. Container preempted by scheduler|LOST",
        "\"\"|LOST"
      })
  void yarnsDiagnosticsGiveTheStateAndOnlyTheRecordSaysStopped(String diagnostics, RunState state)
      throws IOException {
    for (boolean marked : List.of(false, true)) {
      Journal journal =
          Records.launch(new MemoryStore(Ticker.SYSTEM), SPEC.toBuilder(), Ticker.SYSTEM);
      Claim claim = Records.claim(journal);
      if (marked) {
        journal.files(claim).markStopped();
      }

      Fate.settle(journal, claim, diagnostics, (run, attempt) -> {});

      Outcome outcome = journal.known().outcome().orElseThrow();
      assertThat(outcome.state()).isEqualTo(state);
      assertThat(outcome.stopped()).isEqualTo(marked);
      assertThat(outcome.outputComplete()).isFalse();
    }
  }

  @Test
  void theEndOfALongProcessDumpIsAMemoryKill() {
    String tail =
        "0.jar Main\n\t|- 41 40 40 40 (java) 9 1 1800000000 262144 java Main\n\nContainer killed on request.";
    assertThat(Fate.of(AppSpec.builder("Main").build(), tail).state()).isEqualTo(RunState.FAILED);
  }
}
