package io.yarnapp.core.client;

import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.reader.StatusView;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run that a launcher follows, shared by all its handles. */
final class WatchedRun {
  private static final long RECHECK_UNKNOWN_MILLIS = 5000;
  private static final long LATE_READ_MILLIS = 1000;

  final Journal journal;
  final RunReconciler reconciler;
  final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
  final long since = Ticker.SYSTEM.elapsed();

  /** Ends when the platform is known to have had the run. */
  final CompletableFuture<Boolean> acceptance = new CompletableFuture<>();

  /** Set while a step or a submission of the reconciler is queued or going. */
  volatile boolean reconciling;

  private final Executor listenerThread;
  private final List<Consumer<RunState>> listeners = new ArrayList<>();
  private final Consumer<String> notices;
  private RunState announced;
  private int announcedAttempts;
  private volatile @Nullable DispatchReport report;
  private volatile @Nullable String readError;
  private final String server;
  private volatile long readDue = since;
  private String reported = "";
  private long reportedAt;

  WatchedRun(
      Journal journal,
      RunReconciler reconciler,
      String server,
      Executor listenerThread,
      Consumer<String> notices) {
    this.notices = notices;
    announcedAttempts = Math.max(1, journal.known().claims().size());
    this.server = server;
    this.journal = journal;
    this.reconciler = reconciler;
    this.listenerThread = listenerThread;
    announced = journal.known().state();
    journal.onChange(this::announce);
    announce();
  }

  /** Reads the journal. An outage is remembered and waited out; a bad record ends the waiting. */
  void poll() {
    try {
      journal.read();
      readError = null;
    } catch (IOException e) {
      readError = "The run's record cannot be read: " + Texts.cause(e);
    } catch (RuntimeException e) {
      outcome.completeExceptionally(e);
    }
  }

  void expectReadIn(long millis) {
    readDue = Ticker.SYSTEM.elapsed() + millis;
  }

  /** Returns the report on an application that is not live, asking as seldom as possible. */
  DispatchReport reportOfAbsent(String application) throws IOException {
    if (journal.read().finished()) {
      return new DispatchReport(DispatchReport.Phase.ENDED, "");
    }
    DispatchReport last = report;
    long now = Ticker.SYSTEM.elapsed();
    if (last != null
        && last.gone()
        && reported.equals(application)
        && (last.phase != DispatchReport.Phase.UNKNOWN
            || now - reportedAt < RECHECK_UNKNOWN_MILLIS)) {
      return last;
    }
    DispatchReport fresh = reconciler.dispatcher.report(application);
    reported = application;
    reportedAt = now;
    return fresh;
  }

  void setReport(DispatchReport latest) {
    report = latest;
    if (latest.alive()) {
      acceptance.complete(true);
    }
  }

  /** Returns what the run is waiting for, from what is known already. */
  Optional<String> waitingFor() {
    long late = Ticker.SYSTEM.elapsed() - readDue;
    String error =
        late > LATE_READ_MILLIS && !outcome.isDone()
            ? ServerProbe.complaint(server, late)
            : readError;
    return error != null ? Optional.of(error) : StatusView.waitingFor(journal.known(), report);
  }

  synchronized void addListener(Consumer<RunState> listener) {
    listeners.add(listener);
    tell(listener, announced);
  }

  private void announce() {
    RunRecord run;
    synchronized (this) {
      run = journal.known();
      if (announced == RunState.PENDING && !run.claims().isEmpty()) {
        moveTo(RunState.RUNNING);
      }
      for (; announcedAttempts < run.claims().size(); announcedAttempts++) {
        Ending last = run.endings().get(announcedAttempts - 1);
        notices.accept(
            String.format(
                "Attempt %s of run %s begins, since attempt %s %s: %s",
                announcedAttempts + 1,
                run.id(),
                announcedAttempts,
                last.state() == RunState.LOST ? "was lost" : "failed",
                last.message()));
      }
      moveTo(run.state());
    }
    if (run.state() != RunState.PENDING) {
      acceptance.complete(true);
    }
    run.outcome().ifPresent(outcome::complete);
  }

  private void moveTo(RunState state) {
    if (state != announced) {
      announced = state;
      listeners.forEach(listener -> tell(listener, state));
    }
  }

  private void tell(Consumer<RunState> listener, RunState state) {
    listenerThread.execute(() -> {
      try {
        listener.accept(state);
      } catch (RuntimeException e) {
        Log.warn("A listener of the run " + journal.known().id() + " threw", e);
      }
    });
  }
}
