package io.yarnapp.core.pool;

import static java.util.stream.Collectors.toList;

import io.yarnapp.PoolStatus;
import io.yarnapp.Size;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.record.RunIds;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A pool's folder and the platform's report, as the API shows them together. */
final class PoolView implements PoolStatus {
  private final PoolDefinition definition;
  private final PoolState state;
  private final DispatchReport report;
  private final Optional<Size> memoryHeld;
  private final int backlog;
  private final Roster roster;

  PoolView(KnownPool pool, DispatchReport report, Optional<Size> memoryHeld) throws IOException {
    this.definition = pool.definition;
    this.state = pool.state;
    this.report = report;
    this.memoryHeld = memoryHeld;
    List<String> waiting = pool.folder.queue.waiting();
    this.roster = pool.folder.queue.roster();
    Set<String> running = new HashSet<>(running());
    this.backlog =
        (int)
            waiting.stream()
                .filter(offer -> !Offers.isArray(offer) || !running.contains(RunIds.runIn(offer)))
                .count();
  }

  @Override
  public String name() {
    return definition.name();
  }

  @Override
  public String applicationId() {
    return definition.id();
  }

  @Override
  public boolean stopping() {
    return !state.open;
  }

  @Override
  public int workers() {
    return roster.hints.size();
  }

  @Override
  public int maxWorkers() {
    return state.size.workers;
  }

  @Override
  public List<String> running() {
    return roster.offers().stream().map(RunIds::runIn).distinct().sorted().collect(toList());
  }

  @Override
  public int backlog() {
    return backlog;
  }

  @Override
  public Size runMemory() {
    return definition.spec().memory();
  }

  @Override
  public Optional<Size> memoryHeld() {
    return memoryHeld;
  }

  @Override
  public Optional<String> queue() {
    return definition.spec().queue();
  }

  @Override
  public Duration idleTimeout() {
    return state.size.idleTimeout;
  }

  @Override
  public Optional<String> waitingFor() {
    return Optional.of(
            report.alive()
                ? state.shortfall(workers(), backlog + roster.offers().size(), report.detail)
                : report.detail)
        .filter(reason -> !reason.isEmpty());
  }

  @Override
  public String toString() {
    return "pool " + name() + " in " + applicationId();
  }
}
