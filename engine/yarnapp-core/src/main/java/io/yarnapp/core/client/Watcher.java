package io.yarnapp.core.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.UnreadableRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * Follows all of a launcher's runs on a fixed number of threads. Journals and the platform are read
 * by different threads, so an outcome arrives even while the ResourceManager does not answer.
 */
final class Watcher implements AutoCloseable {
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

  private final String server;
  private final StagingSweeper sweeper;
  private final Function<Journal, Steward> stewards;
  private final ConcurrentMap<String, Watched> runs = new ConcurrentHashMap<>();
  private final ScheduledExecutorService readers = Threads.timer(2, "journals");
  private final ScheduledExecutorService reporter = Threads.timer(1, "reports");
  private final AtomicInteger unfinished = new AtomicInteger();
  private final AtomicBoolean roundPlanned = new AtomicBoolean();
  private volatile boolean closed;

  Watcher(Store store, Platform platform, Function<Journal, Steward> stewards) {
    this.server = store.server();
    this.sweeper = new StagingSweeper(store, platform, reporter);
    this.stewards = stewards;
  }

  /** Follows a run, unless it is followed already. */
  Watched watch(Journal journal) {
    Watched fresh = new Watched(journal, stewards.apply(journal), server, listenerThread);
    if (journal.known().finished()) {
      return fresh;
    }
    Watched earlier = runs.putIfAbsent(journal.known().id, fresh);
    if (earlier != null) {
      return earlier;
    }
    unfinished.incrementAndGet();
    planRound();
    later(readers, () -> read(fresh), MIN_READ_MILLIS);
    if (closed) {
      fresh.outcome.completeExceptionally(closedError());
    }
    return fresh;
  }

  void checkOpen() {
    if (closed) {
      throw closedError();
    }
  }

  private void read(Watched run) {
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
      runs.values().removeIf(run -> run.outcome.isCompletedExceptionally());
      // The ids are noted first, so that no report is older than the submission it is held against.
      Map<Platform, Map<Watched, String>> applications = new LinkedHashMap<>();
      for (Watched run : runs.values()) {
        applications
            .computeIfAbsent(run.steward.platform, platform -> new LinkedHashMap<>())
            .put(run, run.journal.known().submission().application);
      }
      applications.forEach(this::report);
      sweeper.sweepSoon();
    } finally {
      roundPlanned.set(false);
      planRound();
    }
  }

  /** With no run to follow nothing is planned, and the threads end. */
  private void planRound() {
    if (!runs.isEmpty() && !roundPlanned.getAndSet(true)) {
      later(
          reporter,
          this::reportRound,
          ThreadLocalRandom.current().nextLong(REPORT_MILLIS, REPORT_MILLIS * 5 / 4));
    }
  }

  private void report(Platform platform, Map<Watched, String> applications) {
    Map<String, Report> live = Collections.emptyMap();
    Report outage = null;
    try {
      live = platform.live();
    } catch (IOException | RuntimeException e) {
      outage = Report.unreachable(e);
    }
    for (Map.Entry<Watched, String> entry : applications.entrySet()) {
      Watched run = entry.getKey();
      String application = entry.getValue();
      try {
        Report report = outage != null ? outage : live.get(application);
        report = report != null ? report : run.reportOfAbsent(application);
        run.setReport(report);
        if (run.steward.step(application, report)) {
          runs.remove(run.journal.known().id);
        }
      } catch (UnreadableRecord e) {
        run.outcome.completeExceptionally(e);
      } catch (IOException e) {
        run.setReport(Report.unreachable(e));
      } catch (RuntimeException e) {
        Log.warn("Cannot move the run " + run.journal.known().id + " on", e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    readers.shutdownNow();
    reporter.shutdown();
    try {
      // A round that has just ended a run has yet to kill its application and remove its staging.
      reporter.awaitTermination(LAST_ROUND_MILLIS, MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    reporter.shutdownNow();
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
}
