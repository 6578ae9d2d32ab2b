package io.yarnapp.nativeam;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.DiskStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerLedgerTest {
  private final Ticker clock = Records.simulatedClock();
  private Journal journal;
  private ContainerLedger ledger;

  @BeforeEach
  void launch(@TempDir Path folder) throws IOException {
    journal = Records.launch(new DiskStore(folder), AppSpec.builder("Main").restarts(5), clock);
    ledger = new ContainerLedger(journal, clock, (run, attempt) -> {});
  }

  private void lose(String container) throws Exception {
    ledger.ended(container, ContainerExit.lost("lost " + container));
    assertThat(ledger.isSettled()).isFalse();
    ledger.settle();
    assertThat(ledger.isSettled()).isTrue();
  }

  @Test
  void aContainersEndClosesItsOwnClaimAndNoOther() throws Exception {
    Claim claim = Records.claim(journal, "second");
    lose("first");
    assertThat(journal.known().isOpen(claim)).isTrue();

    lose("second");

    assertThat(journal.known().lastEnding().orElseThrow().message()).endsWith("lost second");
  }

  @Test
  void threeContainersInARowWithNoClaimAreEnough() throws Exception {
    lose("a");
    lose("b");
    Records.claim(journal, "c");
    lose("c");
    lose("d");
    ledger.failedToStart("no node");
    assertThat(ledger.reasonToGiveUp()).isEmpty();

    lose("e");

    assertThat(ledger.reasonToGiveUp().orElseThrow()).endsWith("lost e");
  }

  @Test
  void aSupervisorIsSilentOnlyAfterTwoLooksAtTheSameHeartbeat() throws Exception {
    Claim claim = Records.claim(journal);
    ledger.started();
    for (int beat = 1; beat < 4; beat++) {
      clock.sleep(2 * journal.known().silence());
      journal.files(claim).beat(beat);
      assertThat(ledger.isSupervisorSilent()).isFalse();
    }
    clock.sleep(2 * journal.known().silence());

    assertThat(ledger.isSupervisorSilent()).isTrue();
  }
}
