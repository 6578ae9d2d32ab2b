package io.yarnapp.nativeam;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.loss.ContainerExit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkerLedgerTest {
  private long now;
  private final WorkerLedger ledger =
      new WorkerLedger(
          new Ticker() {
            @Override
            public long elapsed() {
              return now;
            }
          });

  private void failTogether(String... containers) {
    Stream.of(containers).forEach(ledger::started);
    Stream.of(containers)
        .forEach(container -> ledger.ended(container, ContainerExit.lost("no java"), true));
  }

  @Test
  void workersThatFailTogetherCountOnceAndTheThirdRoundGivesUp() {
    failTogether("a", "b", "c", "d");
    failTogether("e");
    assertThat(ledger.lacking(8)).isEqualTo(8);

    failTogether("f");
    assertThat(ledger.reasonToGiveUp()).hasValue("The workers cannot start: no java");
    assertThat(ledger.lacking(8)).isZero();
    now += 60_000;
    assertThat(ledger.lacking(8)).isEqualTo(8);
  }

  @Test
  void aWorkerThatHasBeenUpIsNoFailureToStart() {
    for (String container : List.of("a", "b", "c")) {
      ledger.started(container);
      ledger.cameUp(container);
      ledger.ended(container, ContainerExit.lost("killed"), true);
    }
    assertThat(ledger.reasonToGiveUp()).isEmpty();
    assertThat(ledger.exitOf("a").orElseThrow().detail).isEqualTo("killed");
  }
}
