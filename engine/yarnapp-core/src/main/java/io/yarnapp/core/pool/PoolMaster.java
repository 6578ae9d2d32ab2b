package io.yarnapp.core.pool;

import io.yarnapp.core.Retry;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Gives a pool's runs to its workers in the order of their launch, and sizes and ends the pool. All
 * that it needs is in the store, so the platform may start it again.
 */
public final class PoolMaster {
  private static final long MIN_POLL_MILLIS = 100;
  private static final long MAX_POLL_MILLIS = 1000;

  /**
   * How often it reads all of the folder. With the polls of the inbox and the workers' own, an idle
   * pool stays under two calls a second.
   */
  private static final long THOROUGH_MILLIS = 5000;

  /** A long backlog is not listed again for each run. */
  private static final long BACKLOG_MILLIS = 1000;

  /**
   * The shares of its tokens' lifetime after which it takes no new runs, and leaves those that wait
   * to a successor.
   */
  private static final double CLOSING_TOKEN_AGE = 0.5;

  private static final double LAST_TOKEN_AGE = 0.6;

  private final Store store;
  private final PoolDefinition pool;
  private final PoolFolder folder;
  private final PoolHost host;
  private final Hints hints;
  private final Wakeups wakeups;
  private final Ticker ticker;
  private final Crew crew;
  private final Rescuer rescuer;
  private final Deque<String> backlog = new ArrayDeque<>();

  private PoolState state = new PoolState(Collections.emptyList());
  private boolean closed;
  private boolean woken;
  private int orphans;
  private long thoroughAt;
  private long backlogAt;
  private long changedAt;
  private long busyAt;

  public PoolMaster(
      Store store,
      PoolDefinition pool,
      PoolHost host,
      Hints hints,
      Wakeups wakeups,
      Ticker ticker) {
    this.store = store;
    this.pool = pool;
    this.host = host;
    this.hints = hints;
    this.wakeups = wakeups;
    this.ticker = ticker;
    folder = new PoolFolder(store, pool.id());
    crew = new Crew(host, folder.queue, hints, ticker);
    rescuer = new Rescuer(store, pool, host, hints, wakeups, ticker);
  }

  /**
   * Returns when the pool has ended, has failed or has a later master. Waits out any outage of the
   * store.
   */
  public End run() throws InterruptedException {
    String action = "look after the pool " + pool.name();
    Retry.untilDone(ticker, action, again -> begin());
    for (boolean first = true; ; first = false) {
      boolean thorough = first || ticker.elapsed() - thoroughAt >= THOROUGH_MILLIS;
      Optional<End> end = Retry.untilDone(ticker, action, again -> step(again || thorough));
      if (end.isPresent()) {
        return end.get();
      }
      woken =
          wakeups.await(
              Math.min(MAX_POLL_MILLIS, MIN_POLL_MILLIS + (ticker.elapsed() - changedAt) / 2));
    }
  }

  private boolean begin() throws IOException {
    folder.announceMaster(host.master(), hints.address());
    for (String application : pool.predecessors) {
      PoolFolder dead = new PoolFolder(store, application);
      for (String offer : dead.queue.all()) {
        if (!PoolQueue.isSealed(offer)) {
          folder.queue.offer(offer);
        }
      }
      dead.remove();
    }
    return true;
  }

  private Optional<End> step(boolean thorough) throws IOException {
    boolean changed = false;
    boolean rescuing = orphans > 0;
    if (thorough || rescuing || crew.awaitsNews()) {
      Roster roster = folder.queue.roster();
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
      tidyAfterLostWorkers(roster);
    }
    crew.yieldTo(host.takePreemptions());
    if (thorough
        || rescuing
        || backlog.isEmpty()
        || ticker.elapsed() - backlogAt >= BACKLOG_MILLIS) {
      readBacklog();
    }
    changed |= assign();
    // A hint that has brought no run may tell of a new size, or of a stop.
    changed |= woken && !changed && !thorough && readState();
    if (changed) {
      changedAt = ticker.elapsed();
      wakeups.foundWork();
    }
    rescuer.watch(crew);
    return resize();
  }

  /** Returns whether somebody has resized or stopped the pool. */
  private boolean readState() throws IOException {
    PoolState before = state;
    state = folder.state();
    thoroughAt = ticker.elapsed();
    busyAt = state.sizeVersion != before.sizeVersion ? thoroughAt : busyAt;
    return state.sizeVersion != before.sizeVersion || state.open != before.open;
  }

  private void readBacklog() throws IOException {
    List<String> waiting = folder.queue.waiting();
    backlog.clear();
    backlog.addAll(waiting);
    // A run that was offered twice would keep a second worker waiting for its end.
    backlog.removeAll(crew.offers());
    backlogAt = ticker.elapsed();
    while (host.tokenAge() >= LAST_TOKEN_AGE && closed && !backlog.isEmpty()) {
      folder.queue.withdraw(backlog.remove());
    }
  }

  private void tidyAfterLostWorkers(Roster roster) throws IOException {
    for (Map.Entry<String, String> worker : roster.hints.entrySet()) {
      if (!crew.has(worker.getKey())) {
        folder.queue.dismiss(worker.getKey(), worker.getValue());
      }
    }
    Map<String, String> lost = new TreeMap<>(roster.assignments);
    lost.keySet().removeIf(crew::has);
    lost.forEach(rescuer::rescue);
    orphans = lost.size();
  }

  /**
   * The worker that has been busy last goes first: its JVM is the warmest, and the others can be
   * given back.
   */
  private boolean assign() throws IOException {
    List<Crew.Worker> idle = new ArrayList<>(crew.idle());
    boolean assigned = false;
    while (!idle.isEmpty() && !backlog.isEmpty()) {
      if (crew.assign(backlog.remove(), idle.get(idle.size() - 1))) {
        idle.remove(idle.size() - 1);
        assigned = true;
      }
    }
    return assigned;
  }

  private Optional<End> resize() throws IOException {
    long now = ticker.elapsed();
    int runs = crew.count(worker -> worker.offer != null) + orphans + backlog.size();
    busyAt = runs > 0 ? now : busyAt;
    if (!closed
        && (!state.open
            || now - busyAt >= state.size.idleTimeout.toMillis()
            || host.tokenAge() >= CLOSING_TOKEN_AGE)) {
      folder.close(pool);
      closed = true;
      return step(true);
    }
    int most = state.size.workers;
    int least = closed ? 0 : state.size.warm ? most : 1;
    crew.shrink(least, most);
    int wanted = Math.max(least, runs);
    host.want(
        wanted == 0
            ? 0
            : Math.min(
                most, wanted + crew.count(worker -> worker.leaving && worker.offer == null)));
    if (closed && runs == 0 && host.held().isEmpty()) {
      folder.remove();
      return Optional.of(End.RETIRED);
    }
    return host.reasonToGiveUp().isPresent()
            && crew.count(worker -> worker.hint != null) + orphans == 0
        ? Optional.of(End.FAILED)
        : Optional.empty();
  }

  /** Why a master has returned. */
  public enum End {
    /** It was idle or stopped, and has removed its folder. */
    RETIRED,
    /** It can get no worker, for {@link PoolHost#reasonToGiveUp}. Its runs wait for a successor. */
    FAILED,
    SUPERSEDED
  }
}
