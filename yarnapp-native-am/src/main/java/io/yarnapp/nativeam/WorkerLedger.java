package io.yarnapp.nativeam;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.loss.ContainerExit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The containers that a pool's master holds, and what became of those that it held. Safe for many
 * threads.
 */
final class WorkerLedger {
  private static final int MAX_FAILED_ROUNDS = 3;
  private static final int MAX_EXITS = 2000;

  /** While some workers are up, others that fail are tried again this seldom. */
  private static final long RETRY_MILLIS = 60_000;

  private final Ticker ticker;
  private final Set<String> held = new HashSet<>();

  /**
   * The round in which each container was started whose worker is not up yet. Those of one round
   * fail as one.
   */
  private final Map<String, Integer> starting = new HashMap<>();

  private final Map<String, ContainerExit> exits = new LinkedHashMap<>();
  private int round;
  private int failedRounds;
  private long failedAt;
  private String lastFailure = "";

  WorkerLedger(Ticker ticker) {
    this.ticker = ticker;
  }

  synchronized void started(String container) {
    held.add(container);
    starting.put(container, round);
  }

  synchronized void cameUp(String container) {
    starting.remove(container);
    failedRounds = 0;
  }

  /**
   * Notes a container's end, the first time that it is told. A failure counts only before its
   * worker is up.
   */
  synchronized void ended(String container, ContainerExit exit, boolean failure) {
    if (!held.remove(container)) {
      return;
    }
    exits.put(container, exit);
    if (exits.size() > MAX_EXITS) {
      exits.remove(exits.keySet().iterator().next());
    }
    if (Objects.equals(starting.remove(container), round) && failure) {
      failedToStart(exit.detail);
    }
  }

  synchronized void failedToStart(String reason) {
    round++;
    failedRounds++;
    failedAt = ticker.elapsed();
    lastFailure = reason;
  }

  synchronized Set<String> held() {
    return new HashSet<>(held);
  }

  synchronized Optional<ContainerExit> exitOf(String container) {
    return Optional.ofNullable(exits.get(container));
  }

  /** Returns how many containers to ask for. */
  synchronized int lacking(int wanted) {
    return reasonToGiveUp().isPresent() && ticker.elapsed() - failedAt < RETRY_MILLIS
        ? 0
        : Math.max(0, wanted - held.size());
  }

  synchronized Optional<String> reasonToGiveUp() {
    return failedRounds < MAX_FAILED_ROUNDS
        ? Optional.empty()
        : Optional.of("The workers cannot start: " + lastFailure);
  }
}
