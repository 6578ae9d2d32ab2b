package io.yarnapp.core.client;

import io.yarnapp.core.Lanes;
import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.cleaning.StagingSweeper;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.record.Journal;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows all of a launcher's runs on a fixed number of threads. Reading journals, asking each
 * cluster, reconciling and submitting all have their own, so an outcome arrives while a
 * ResourceManager does not answer, and a slow run holds up no other.
 */
final class RunWatcher {
  /** However many runs there are, their journals are read about this often in all. */
  private static final int READS_PER_SECOND = 100;

  private static final long MIN_READ_MILLIS = 20;
  private static final long MAX_READ_MILLIS = 1000;
  private static final long REPORT_MILLIS = 1000;

  final Executor listenerThread;

  private final LauncherParts parts;
  private final Consumer<String> notices;
  private final StagingSweeper sweeper;
  private final ConcurrentMap<String, WatchedRun> runs = new ConcurrentHashMap<>();
  private final LauncherThreads threads;
  private final Lanes.Lane readers;
  private final Executor askers;
  private final Executor reconcilers;
  private final Executor submitters;
  private final Set<Dispatcher> beingAsked = ConcurrentHashMap.newKeySet();

  private final AtomicBoolean roundPlanned = new AtomicBoolean();

  RunWatcher(LauncherParts parts, LauncherThreads threads, Consumer<String> notices) {
    this.threads = threads;
    listenerThread = threads.listeners.open();
    readers = threads.readers.open();
    askers = threads.askers.open();
    reconcilers = threads.reconcilers.open();
    submitters = threads.submitters.open();
    this.parts = parts;
    this.notices = notices;
    this.sweeper =
        new StagingSweeper(threads.cleaners.open(), () -> parts.cleaner(Duration.ZERO, false));
  }

  /** Follows a run, unless it is followed already. */
  WatchedRun watch(Journal journal) {
    WatchedRun fresh =
        new WatchedRun(
            journal,
            new RunReconciler(parts, journal, notices),
            parts.store.server(),
            listenerThread,
            notices);
    if (journal.known().finished()) {
      return fresh;
    }
    WatchedRun earlier = runs.putIfAbsent(journal.known().id(), fresh);
    if (earlier != null) {
      return earlier;
    }
    threads.unfinished.incrementAndGet();
    planRound();
    readers.later(() -> read(fresh), MIN_READ_MILLIS);
    listenForEnd(fresh);
    if (threads.isClosed()) {
      fresh.outcome.completeExceptionally(LauncherThreads.closedError());
    }
    return fresh;
  }

  /** A pool's worker says when a run has ended, and nothing of that run is then left to tidy. */
  @SuppressWarnings("FutureReturnValueIgnored") // It is the outcome again.
  private void listenForEnd(WatchedRun run) {
    String id = run.journal.known().id();
    Hints hints = parts.router.hintsOf(run.journal.known());
    hints.listen(
        id,
        () -> {
          hints.forget(id);
          readers.execute(run::poll);
        });
    run.outcome.whenComplete((outcome, error) -> {
      hints.forget(id);
      if (run.journal.known().submission().pooled && run.journal.known().submissionClaimed()) {
        runs.remove(id, run);
      }
    });
  }

  /** Asks the platform now, for a caller who waits to hear of a run. */
  void hurry() {
    threads.later(this::askAboutAll, 0);
  }

  void checkOpen() {
    threads.checkOpen();
  }

  boolean isIdle() {
    return runs.isEmpty();
  }

  private void read(WatchedRun run) {
    run.poll();
    if (run.outcome.isDone()) {
      threads.unfinished.decrementAndGet();
      return;
    }
    // The wait for an outcome stays a small share of the time that the run has taken.
    long byAge = Math.min(MAX_READ_MILLIS, (Ticker.SYSTEM.elapsed() - run.since) / 100);
    long byLoad = threads.unfinished.get() * 1000L / READS_PER_SECOND;
    long pause = Math.max(MIN_READ_MILLIS, Math.max(byAge, byLoad));
    run.expectReadIn(pause);
    readers.later(() -> read(run), pause);
  }

  private void reportRound() {
    try {
      askAboutAll();
      sweeper.sweepSoon();
    } finally {
      roundPlanned.set(false);
      planRound();
    }
  }

  private void askAboutAll() {
    runs.values().removeIf(run -> run.outcome.isCompletedExceptionally());
    // The ids are noted first, so that no report is older than the submission it is held against.
    Map<Dispatcher, Map<WatchedRun, String>> applications = new LinkedHashMap<>();
    Set<Dispatcher> asked = new HashSet<>(beingAsked);
    for (WatchedRun run : runs.values()) {
      Dispatcher dispatcher = run.reconciler.dispatcher;
      if (!asked.contains(dispatcher) && !run.reconciling) {
        applications
            .computeIfAbsent(dispatcher, first -> new LinkedHashMap<>())
            .put(run, run.journal.known().submission().application);
      }
    }
    applications.forEach((dispatcher, ofOneCluster) -> {
      beingAsked.add(dispatcher);
      askers.execute(() -> ask(dispatcher, ofOneCluster));
    });
  }

  /** With no run to follow nothing is planned, and the threads end. */
  private void planRound() {
    if (!runs.isEmpty() && !roundPlanned.getAndSet(true)) {
      threads.later(
          this::reportRound,
          ThreadLocalRandom.current().nextLong(REPORT_MILLIS, REPORT_MILLIS * 5 / 4));
    }
  }

  private void ask(Dispatcher dispatcher, Map<WatchedRun, String> applications) {
    try {
      Function<String, @Nullable DispatchReport> reports =
          reportsOf(dispatcher, applications.values());
      applications.forEach((run, application) -> {
        run.reconciling = true;
        reconcilers.execute(
            () -> reconcile(run, () -> step(run, application, reports.apply(application))));
      });
    } finally {
      beingAsked.remove(dispatcher);
    }
  }

  private static Function<String, @Nullable DispatchReport> reportsOf(
      Dispatcher dispatcher, Collection<String> applications) {
    try {
      return dispatcher.poll(applications)::get;
    } catch (IOException | RuntimeException e) {
      return application -> DispatchReport.unreachable(e);
    }
  }

  private boolean step(WatchedRun run, String application, @Nullable DispatchReport live)
      throws IOException {
    DispatchReport report =
        run.reconciler.observe(live != null ? live : run.reportOfAbsent(application));
    run.setReport(report);
    RunReconciler.Next next = run.reconciler.step(application, report);
    if (next == RunReconciler.Next.DONE) {
      runs.remove(run.journal.known().id());
    } else if (next == RunReconciler.Next.SUBMIT) {
      submitters.execute(() ->
          reconcile(
              run,
              () -> {
                run.reconciler.submitAgain(application);
                return false;
              }));
    }
    return next == RunReconciler.Next.SUBMIT;
  }

  private static void reconcile(WatchedRun run, Reconciling work) {
    boolean handedOn = false;
    try {
      handedOn = work.run();
    } catch (UnreadableRecord e) {
      run.outcome.completeExceptionally(e);
    } catch (IOException e) {
      run.setReport(DispatchReport.unreachable(e));
    } catch (RuntimeException e) {
      Log.warn("Cannot move the run " + run.journal.known().id() + " on", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      if (!handedOn) {
        run.reconciling = false;
      }
    }
  }

  /** Call it once the threads are closed. */
  void abandonRuns() {
    runs.values().forEach(run -> run.outcome.completeExceptionally(LauncherThreads.closedError()));
    runs.clear();
  }

  private interface Reconciling {
    /** Returns whether another thread goes on with the run. */
    boolean run() throws IOException, InterruptedException;
  }
}
