package io.yarnapp.core.pool;

import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a pool's runs to its workers in the order of their launch, and sizes and ends the pool. */
public final class PoolMaster extends Master {
  /** A long backlog is not listed again for each run. */
  private static final long BACKLOG_MILLIS = 1000;

  /**
   * The shares of its tokens' lifetime after which it takes no new runs, and leaves those that wait
   * to a successor.
   */
  private static final double CLOSING_TOKEN_AGE = 0.5;

  private static final double LAST_TOKEN_AGE = 0.6;

  private final PoolDefinition pool;

  /** The offers that wait, and those of the arrays that have not ended. */
  private final Deque<String> backlog = new ArrayDeque<>();

  /** The arrays whose turn has come, by their offers. */
  private final Map<String, ArrayBatch> arrays = new HashMap<>();

  private boolean closed;
  private int sizeVersion;
  private long backlogAt;
  private long busyAt;

  public PoolMaster(
      Store store,
      PoolDefinition pool,
      PoolHost host,
      Hints hints,
      Wakeups wakeups,
      Ticker ticker) {
    super(
        new MasterParts(
            store, pool.id(), new PoolFolder(store, pool.id()), host, hints, wakeups, ticker));
    this.pool = pool;
  }

  @Override
  void begin() throws IOException {
    for (String application : pool.predecessors) {
      PoolFolder dead = new PoolFolder(parts.store, application);
      for (String offer : dead.queue.all()) {
        if (!Offers.isSealed(offer)) {
          folder.queue.offer(offer);
        }
      }
      dead.remove();
    }
  }

  @Override
  boolean hasInstances() {
    return !arrays.isEmpty();
  }

  /**
   * The worker that has been busy last goes first: its JVM is the warmest, and the others can be
   * given back.
   */
  @Override
  boolean handOut(boolean afresh) throws IOException {
    if (afresh
        || backlog.size() == arrays.size()
        || ticker.elapsed() - backlogAt >= BACKLOG_MILLIS) {
      readBacklog();
    }
    Deque<Crew.Worker> idle = new ArrayDeque<>(crew.idle());
    int before = idle.size();
    int room = state.size.workers;
    for (Iterator<String> offers = backlog.iterator(); offers.hasNext(); ) {
      String offer = offers.next();
      if (!Offers.isArray(offer)) {
        room--;
        if (!idle.isEmpty()) {
          offers.remove();
          if (parts.assign(offer, idle.getLast())) {
            idle.removeLast();
          }
        }
      } else if (room > 0 || !idle.isEmpty() || arrays.containsKey(offer)) {
        if (!moveOn(offer, idle)) {
          folder.queue.withdraw(offer);
          arrays.remove(offer);
          offers.remove();
        }
        room -= demandOf(offer);
      }
    }
    return idle.size() != before;
  }

  /** Returns false if the pool has nothing more to do for the array. */
  private boolean moveOn(String offer, Deque<Crew.Worker> idle) throws IOException {
    try {
      ArrayBatch array = arrays.get(offer);
      if (array == null) {
        Journal journal =
            Assignments.openInPool(parts.store, RunIds.runIn(offer), pool, ticker).orElse(null);
        if (journal == null) {
          return false;
        }
        array = new ArrayBatch(parts, journal);
        arrays.put(offer, array);
      }
      array.step(idle);
      return !array.isDone();
    } catch (UnreadableRecord e) {
      Log.warn("Dropping a run", e);
      return false;
    }
  }

  private int demandOf(String offer) {
    ArrayBatch array = arrays.get(offer);
    return array == null ? 1 : array.demand();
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
    arrays.keySet().retainAll(new HashSet<>(backlog));
  }

  @Override
  Optional<End> resize() throws IOException {
    long now = ticker.elapsed();
    // An array's demand includes the instances that workers have.
    int runs =
        Math.max(
            parts.assigned.size(),
            (int) parts.assigned.stream().filter(offer -> !Offers.isInstance(offer)).count()
                + backlog.stream().mapToInt(offer -> Math.max(1, demandOf(offer))).sum());
    busyAt = runs > 0 || state.sizeVersion != sizeVersion ? now : busyAt;
    sizeVersion = state.sizeVersion;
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
    return endIf(closed && runs == 0);
  }
}
