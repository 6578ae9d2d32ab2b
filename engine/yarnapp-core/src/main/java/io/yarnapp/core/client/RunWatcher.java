package io.yarnapp.core.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.cleaning.StagingSweeper;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.record.Journal;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows all of a launcher's runs on a fixed number of threads. Reading journals, asking each
 * cluster, reconciling and submitting all have their own, so an outcome arrives while a
 * ResourceManager does not answer, and a slow run holds up no other.
 */
final class RunWatcher implements AutoCloseable {
  /** However many runs there are, their journals are read about this often in all. */
  private static final int READS_PER_SECOND = 100;

  private static final long MIN_READ_MILLIS = 20;
  private static final long MAX_READ_MILLIS = 1000;
  private static final long REPORT_MILLIS = 1000;
  private static final long LAST_ROUND_MILLIS = 2000;

  /** Runs users' callbacks, which thus cannot hold up the watching. */
  final Executor listenerThread =
      new ThreadPoolExecutor(
          0, 1, 5, SECONDS, new LinkedBlockingQueue<>(), Threads.named("listeners"));

  private final LauncherParts parts;
  private final Consumer<String> notices;
  private final StagingSweeper sweeper;
  private final ConcurrentMap<String, WatchedRun> runs = new ConcurrentHashMap<>();
  private final ScheduledExecutorService readers = Threads.timer(2, "journals");
  private final ScheduledExecutorService rounds = Threads.timer(1, "rounds");
  private final ScheduledExecutorService reconcilers = Threads.timer(4, "reconcile");
  private final ScheduledExecutorService submitters = Threads.timer(4, "resubmit");
  private final Set<Dispatcher> beingAsked = ConcurrentHashMap.newKeySet();
  private final AtomicInteger unfinished = new AtomicInteger();
  private final AtomicBoolean roundPlanned = new AtomicBoolean();
  private volatile boolean closed;

  RunWatcher(LauncherParts parts, Consumer<String> notices) {
    this.parts = parts;
    this.notices = notices;
    this.sweeper = new StagingSweeper(() -> parts.cleaner(Duration.ZERO, false));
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
    unfinished.incrementAndGet();
    planRound();
    later(readers, () -> read(fresh), MIN_READ_MILLIS);
    listenForEnd(fresh);
    if (closed) {
      fresh.outcome.completeExceptionally(closedError());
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
    rounds.execute(this::askAboutAll);
  }

  void checkOpen() {
    if (closed) {
      throw closedError();
    }
  }

  private void read(WatchedRun run) {
    run.poll();
    if (run.outcome.isDone()) {
      unfinished.decrementAndGet();
      return;
    }
    // The wait for an outcome stays a small share of the time that the run has taken.
    long byAge = Math.min(MAX_READ_MILLIS, (Ticker.SYSTEM.elapsed() - run.since) / 100);
    long byLoad = unfinished.get() * 1000L / READS_PER_SECOND;
    long pause = Math.max(MIN_READ_MILLIS, Math.max(byAge, byLoad));
    run.expectReadIn(pause);
    later(readers, () -> read(run), pause);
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
      Threads.execute(() -> ask(dispatcher, ofOneCluster));
    });
  }

  /** With no run to follow nothing is planned, and the threads end. */
  private void planRound() {
    if (!runs.isEmpty() && !roundPlanned.getAndSet(true)) {
      later(
          rounds,
          this::reportRound,
          ThreadLocalRandom.current().nextLong(REPORT_MILLIS, REPORT_MILLIS * 5 / 4));
    }
  }

  private void ask(Dispatcher dispatcher, Map<WatchedRun, String> applications) {
    try {
      Function<String, @Nullable DispatchReport> reports = reportsOf(dispatcher);
      applications.forEach((run, application) -> {
        run.reconciling = true;
        reconcilers.execute(
            () -> reconcile(run, () -> step(run, application, reports.apply(application))));
      });
    } finally {
      beingAsked.remove(dispatcher);
    }
  }

  private static Function<String, @Nullable DispatchReport> reportsOf(Dispatcher dispatcher) {
    try {
      return dispatcher.live()::get;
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

  @Override
  public void close() {
    closed = true;
    readers.shutdownNow();
    rounds.shutdownNow();
    sweeper.close();
    reconcilers.shutdown();
    submitters.shutdown();
    try {
      // A step that has just ended a run has yet to kill its application and remove its staging.
      long deadline = Ticker.SYSTEM.elapsed() + LAST_ROUND_MILLIS;
      reconcilers.awaitTermination(LAST_ROUND_MILLIS, MILLISECONDS);
      submitters.awaitTermination(deadline - Ticker.SYSTEM.elapsed(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    reconcilers.shutdownNow();
    submitters.shutdownNow();
    runs.values().forEach(run -> run.outcome.completeExceptionally(closedError()));
    runs.clear();
  }

  private static YarnAppException closedError() {
    return new YarnAppException("The launcher is closed; attach to the run through another");
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The tasks handle their own errors.
  private static void later(ScheduledExecutorService threads, Runnable task, long millis) {
    threads.schedule(task, millis, MILLISECONDS);
  }

  private interface Reconciling {
    /** Returns whether another thread goes on with the run. */
    boolean run() throws IOException, InterruptedException;
  }
}
