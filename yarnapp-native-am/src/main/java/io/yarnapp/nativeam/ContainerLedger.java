package io.yarnapp.nativeam;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.loss.LossJudge;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Accounts for the containers that a master has lost: it ends their attempts, and counts those that
 * never got as far as one.
 */
final class ContainerLedger {
  private static final int MAX_IDLE_FAILURES = 3;

  private final Journal journal;
  private final Ticker ticker;
  private final LossJudge judge;
  private final Map<String, ContainerExit> unsettled = new LinkedHashMap<>();
  private long checkedAt;
  private int idleFailures;
  private String lastFailure = "";

  ContainerLedger(Journal journal, Ticker ticker, BiConsumer<RunRecord, Claim> stopChildren) {
    this.journal = journal;
    this.ticker = ticker;
    this.judge = new LossJudge(journal, ticker, stopChildren);
  }

  void started() {
    checkedAt = ticker.elapsed();
  }

  void failedToStart(String reason) {
    idleFailures++;
    lastFailure = reason;
  }

  void ended(String container, ContainerExit exit) {
    unsettled.put(container, exit);
  }

  /**
   * Returns whether the record knows of every container that has ended, so that the next may be
   * asked for.
   */
  boolean isSettled() {
    return unsettled.isEmpty();
  }

  /** After an error, the rest is settled by the next call. */
  void settle() throws IOException, InterruptedException {
    for (Map.Entry<String, ContainerExit> ended : new LinkedHashMap<>(unsettled).entrySet()) {
      Optional<Claim> claim =
          journal.read().claims().stream()
              .filter(one -> one.entry.container().equals(ended.getKey()))
              .reduce((earlier, later) -> later);
      if (!claim.isPresent()) {
        failedToStart(ended.getValue().detail);
      } else {
        idleFailures = 0;
        if (journal.known().isOpen(claim.get())) {
          judge.settleAfterStop(claim.get(), ended::getValue);
        }
      }
      unsettled.remove(ended.getKey());
    }
  }

  /**
   * Returns whether the supervisor has been silent for so long that its node should be asked. A
   * ResourceManager that restarts learns of containers only from the nodes that come back, so it
   * never reports those of a node that has died.
   */
  boolean isSupervisorSilent() throws IOException {
    long patience = 2 * journal.known().silence();
    if (ticker.elapsed() - checkedAt < patience) {
      return false;
    }
    journal.read();
    long silent = judge.silentMillis();
    checkedAt = ticker.elapsed();
    return silent >= patience;
  }

  /** Returns why no further container is worth asking for, if none is. */
  Optional<String> reasonToGiveUp() {
    return idleFailures < MAX_IDLE_FAILURES
        ? Optional.empty()
        : Optional.of(
            "The program's container failed before it could start the program: " + lastFailure);
  }
}
