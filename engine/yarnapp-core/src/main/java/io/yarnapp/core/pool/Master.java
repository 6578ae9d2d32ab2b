package io.yarnapp.core.pool;

import io.yarnapp.core.Retry;
import io.yarnapp.core.Ticker;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Keeps workers and gives them work. All that it needs is in the store, so the platform may start
 * it again.
 */
public abstract class Master {
  private static final long MIN_POLL_MILLIS = 100;
  private static final long MAX_POLL_MILLIS = 1000;

  /**
   * How often it reads all of the folder. With the polls of the inbox and the workers' own, an idle
   * pool stays under two calls a second.
   */
  private static final long THOROUGH_MILLIS = 5000;

  final MasterParts parts;
  final PoolFolder folder;
  final PoolHost host;
  final Crew crew;
  final Ticker ticker;
  PoolState state = new PoolState(Collections.emptyList());

  private final Rescuer rescuer;
  private boolean woken;
  private long thoroughAt;
  private long changedAt;

  Master(MasterParts parts) {
    this.parts = parts;
    folder = parts.folder;
    host = parts.host;
    crew = parts.crew;
    ticker = parts.ticker;
    rescuer = new Rescuer(parts);
  }

  /** Does what is to be done once, and may be called again after an error. */
  void begin() throws IOException {}

  /** Returns whether it follows any run's instances, and so needs the roster at each step. */
  abstract boolean hasInstances();

  /**
   * Gives idle workers work, and returns whether anything has changed.
   *
   * @param afresh whether what it knows of the work that waits may be wrong
   */
  abstract boolean handOut(boolean afresh) throws IOException;

  /** Asks for and gives back workers, and returns an end if that has come. */
  abstract Optional<End> resize() throws IOException;

  /**
   * Returns when its work has ended, it has failed or there is a later master. Waits out any outage
   * of the store.
   */
  public final End run() throws InterruptedException {
    String action = "look after the workers of " + parts.application;
    Retry.untilDone(
        ticker,
        action,
        again -> {
          folder.announceMaster(host.master(), parts.hints.address());
          begin();
          return true;
        });
    for (boolean first = true; ; first = false) {
      boolean thorough = first || ticker.elapsed() - thoroughAt >= THOROUGH_MILLIS;
      Optional<End> end = Retry.untilDone(ticker, action, again -> step(again || thorough));
      if (end.isPresent()) {
        return end.get();
      }
      woken =
          parts.wakeups.await(
              Math.min(MAX_POLL_MILLIS, MIN_POLL_MILLIS + (ticker.elapsed() - changedAt) / 2));
    }
  }

  final Optional<End> step(boolean thorough) throws IOException {
    boolean changed = false;
    boolean rescuing = !parts.lost.isEmpty();
    if (thorough || rescuing || hasInstances() || crew.awaitsNews()) {
      Roster roster = folder.queue.roster();
      roster.labels.forEach(host::heardFrom);
      changed = crew.update(roster);
      // Workers that it does not know may be those of a later master.
      if (thorough
          || !roster.assignments.keySet().stream().allMatch(crew::has)
          || !roster.hints.keySet().stream().allMatch(crew::has)) {
        changed |= readState();
        if (state.master > host.master()) {
          return Optional.of(End.SUPERSEDED);
        }
      }
      parts.assigned.clear();
      parts.assigned.addAll(roster.offers());
      tidyAfterLostWorkers(roster);
    }
    crew.yieldTo(host.takePreemptions());
    changed |= handOut(thorough || rescuing);
    // A hint that has brought no run may tell of a new size, or of a stop.
    changed |= woken && !changed && !thorough && readState();
    if (changed) {
      changedAt = ticker.elapsed();
      parts.wakeups.foundWork();
    }
    rescuer.watch(crew);
    return resize();
  }

  /** Returns whether somebody has resized or stopped the pool. */
  private boolean readState() throws IOException {
    PoolState before = state;
    state = folder.state();
    thoroughAt = ticker.elapsed();
    return state.sizeVersion != before.sizeVersion || state.open != before.open;
  }

  private void tidyAfterLostWorkers(Roster roster) throws IOException {
    for (Map.Entry<String, String> worker : roster.hints.entrySet()) {
      if (!crew.has(worker.getKey())) {
        folder.queue.dismiss(worker.getKey(), worker.getValue());
      }
    }
    for (Map.Entry<String, String> worker : roster.labels.entrySet()) {
      if (!crew.has(worker.getKey())) {
        folder.queue.unlabel(worker.getKey(), worker.getValue());
      }
    }
    Map<String, String> lost = new TreeMap<>(roster.assignments);
    lost.keySet().removeIf(crew::has);
    lost.forEach(rescuer::rescue);
    parts.lost.clear();
    parts.lost.addAll(lost.keySet());
  }

  /** Ends it if there is nothing left to do, or no worker to be had. */
  final Optional<End> endIf(boolean done) throws IOException {
    if (done && host.held().isEmpty()) {
      folder.remove();
      return Optional.of(End.RETIRED);
    }
    return host.reasonToGiveUp().isPresent()
            && crew.count(worker -> worker.hint != null) + parts.lost.size() == 0
        ? Optional.of(End.FAILED)
        : Optional.empty();
  }

  /** Why a master has returned. */
  public enum End {
    /** It has nothing left to do, and has removed its folder. */
    RETIRED,
    /** It can get no worker, for {@link PoolHost#reasonToGiveUp}. Its runs wait for a successor. */
    FAILED,
    /** There is a later master, or there should be one. */
    SUPERSEDED
  }
}
