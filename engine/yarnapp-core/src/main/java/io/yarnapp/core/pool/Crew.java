package io.yarnapp.core.pool;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.RunIds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A master's workers: who is starting, idle, busy or leaving. For the master's thread alone. */
final class Crew {
  /** A worker that is dismissed may stay this long, to make a class archive. */
  private static final long LEAVING_MILLIS = 20_000;

  private static final long SPARE_MILLIS = 60_000;

  private final PoolHost host;
  private final PoolQueue queue;
  private final Hints hints;
  private final Ticker ticker;
  private final Map<String, Worker> workers = new LinkedHashMap<>();

  Crew(PoolHost host, PoolQueue queue, Hints hints, Ticker ticker) {
    this.host = host;
    this.queue = queue;
    this.hints = hints;
    this.ticker = ticker;
  }

  /** Returns whether a look at the roster could show anything new. */
  boolean awaitsNews() {
    return !workers.keySet().equals(host.held()) || count(worker -> !worker.isIdle()) > 0;
  }

  /** Takes a roster that was listed just before, and returns whether any worker has changed. */
  boolean update(Roster roster) throws IOException {
    Set<String> held = host.held();
    boolean changed = workers.keySet().retainAll(held);
    for (String container : held) {
      Worker worker =
          workers.computeIfAbsent(container, added -> new Worker(added, ticker.elapsed()));
      String hint = roster.hints.get(container);
      String offer = roster.assignments.get(container);
      if (!Objects.equals(hint, worker.hint) || !Objects.equals(offer, worker.offer)) {
        changed = true;
        worker.since = ticker.elapsed();
      }
      if (hint != null && worker.hint == null) {
        host.cameUp(container);
      }
      worker.leaving |= hint == null && worker.hint != null;
      worker.hint = hint;
      worker.label = roster.labels.get(container);
      worker.offer = offer;
      if (worker.leaving && offer == null) {
        seeOff(worker);
      }
    }
    return changed;
  }

  private void seeOff(Worker worker) throws IOException {
    if (worker.hint != null) {
      queue.dismiss(worker.container, worker.hint);
      hints.send(worker.hint, Wakeups.TOPIC);
    } else if (worker.preempted || ticker.elapsed() - worker.since > LEAVING_MILLIS) {
      host.release(worker.container, "the pool has given it back");
    }
  }

  Collection<Worker> all() {
    return workers.values();
  }

  Set<String> offers() {
    return workers.values().stream()
        .map(worker -> worker.offer)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  boolean has(String container) {
    return workers.containsKey(container);
  }

  int count(Predicate<Worker> kind) {
    return (int) workers.values().stream().filter(kind).count();
  }

  /** Returns the idle workers, the one that has been so longest first. */
  List<Worker> idle() {
    return workers.values().stream()
        .filter(Worker::isIdle)
        .sorted(Comparator.comparingLong(worker -> worker.since))
        .collect(toList());
  }

  /** Returns false if the offer has been withdrawn. */
  boolean assign(String offer, Worker worker) throws IOException {
    if (!queue.assign(offer, worker.container)) {
      return false;
    }
    hints.send(requireNonNull(worker.hint), Wakeups.TOPIC);
    worker.offer = offer;
    worker.since = ticker.elapsed();
    return true;
  }

  /** Has the workers of a run's instances read their journals now. */
  void alert(String run) {
    for (Worker worker : all()) {
      if (worker.hint != null && worker.offer != null && RunIds.runIn(worker.offer).equals(run)) {
        hints.send(worker.hint, worker.offer);
      }
    }
  }

  /**
   * Dismisses the workers beyond the most, and those beyond the least that have been idle for a
   * while; with a least of 0, all idle ones.
   */
  void shrink(int least, int most) throws IOException {
    int staying = count(worker -> !worker.leaving);
    for (Worker worker : idle()) {
      if (least == 0
          || staying > most
          || (staying > least && ticker.elapsed() - worker.since >= SPARE_MILLIS)) {
        dismiss(worker);
        staying--;
      }
    }
    for (Worker worker : all()) {
      if (staying > most && !worker.leaving) {
        dismiss(worker);
        staying--;
      }
    }
  }

  /** Has a worker end once it has no run. */
  private void dismiss(Worker worker) throws IOException {
    worker.leaving = true;
    if (worker.offer == null) {
      worker.since = ticker.elapsed();
      seeOff(worker);
    }
  }

  /**
   * Gives up the workers that the platform asks for, or idle ones in place of those that have a
   * run.
   */
  void yieldTo(Map<String, Boolean> preemptions) {
    List<Worker> busy = new ArrayList<>();
    preemptions.forEach((container, negotiable) -> {
      Worker asked = workers.get(container);
      if (asked != null && negotiable && asked.offer != null && !asked.preempted) {
        busy.add(asked);
      } else if (asked != null) {
        preempt(asked);
      }
    });
    busy.forEach(asked -> preempt(idle().stream().findFirst().orElse(asked)));
  }

  private void preempt(Worker worker) {
    worker.leaving = true;
    worker.preempted = true;
    if (worker.offer == null) {
      host.release(worker.container, "the pool has given it back");
    }
  }

  /** One container. */
  static final class Worker {
    final String container;

    /** Null unless it is up. */
    @Nullable String hint;

    @Nullable String offer;

    @Nullable String label;

    /** When it came into its present state. */
    long since;

    /** Whether it gets no further run. */
    boolean leaving;

    private boolean preempted;

    Worker(String container, long since) {
      this.container = container;
      this.since = since;
    }

    boolean isIdle() {
      return hint != null && offer == null && !leaving;
    }
  }
}
