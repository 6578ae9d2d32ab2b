package io.yarnapp.core.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Durations;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.reader.OutputChoice;
import io.yarnapp.core.reader.StatusView;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A caller's view of a watched run. Its own public methods are for the command line. */
public final class RunHandle extends RecordView implements Run {
  private final boolean attached;

  private final Dispatcher dispatcher;
  private final LauncherParts parts;

  RunHandle(
      WatchedRun run, boolean attached, RunWatcher watcher, StoreCalls calls, LauncherParts parts) {
    super(run, null, watcher, calls);
    this.attached = attached;

    this.dispatcher = run.reconciler.dispatcher;

    this.parts = parts;
  }

  @Override
  public String id() {
    return journal.known().id();
  }

  @Override
  public boolean attached() {
    return attached;
  }

  @Override
  public Outcome await() throws InterruptedException {
    try {
      return run.outcome.get();
    } catch (ExecutionException e) {
      throw unfollowed(e);
    }
  }

  @Override
  public Outcome await(Duration deadline) throws InterruptedException, TimeoutException {
    try {
      return run.outcome.get(
          deadline.toDays() > 36_500 ? Long.MAX_VALUE : deadline.toMillis(), MILLISECONDS);
    } catch (ExecutionException e) {
      throw unfollowed(e);
    } catch (TimeoutException e) {
      throw new TimeoutException(
          String.format(
              "The run %s is still %s after %s%s",
              id(),
              journal.known().state(),
              Durations.format(deadline),
              run.waitingFor().map(reason -> ": " + reason).orElse("")));
    }
  }

  private static YarnAppException unfollowed(ExecutionException e) {
    Throwable cause = e.getCause() != null ? e.getCause() : e;
    return new YarnAppException(Texts.cause(cause), cause);
  }

  @Override
  public CompletableFuture<Outcome> future() {
    return run.outcome.whenCompleteAsync((outcome, error) -> {}, watcher.listenerThread);
  }

  @Override
  public void cancel() {
    cancel(Duration.ofMillis(STORE_MILLIS));
  }

  /** As {@link #cancel()}, but gives up after this long. */
  public void cancel(Duration limit) {
    long deadline = Ticker.SYSTEM.elapsed() + limit.toMillis();
    if (journal.known().finished()) {
      return;
    }
    RunRecord after =
        onRecord(
            "cancel",
            limit.toMillis(),
            () -> {
              journal.read();
              return journal.update(JournalRules::cancel);
            });
    if (after.finished() && !after.submissionClaimed()) {
      // The watcher would do this too, but the caller may be about to exit.

      try {
        Threads.within(
            Math.max(1, Math.min(DispatchReport.ASKING_MILLIS, deadline - Ticker.SYSTEM.elapsed())),
            () -> {
              parts.router.withdraw(after);
              return true;
            });
      } catch (IOException e) {
        Log.recovered("The application will end when it finds the cancellation", e);
      }
    }
  }

  @Override
  public RunStatus status() {
    // A caller that only ever asks for the status must still see a lost run end, so stay for as
    // long as the watcher needs to settle it.
    long deadline =
        Ticker.SYSTEM.elapsed()
            + Math.max(journal.known().silence(), parts.timings.submitGrace.toMillis())
            + DispatchReport.ASKING_MILLIS;
    while (true) {
      DispatchReport report =
          journal.known().finished()
              ? null
              : DispatchReport.ask(
                  () ->
                      run.reconciler.observe(
                          dispatcher.report(journal.known().submission().application)),
                  outage -> outage);
      RunStatus status = onRecord("read", STORE_MILLIS, () -> StatusView.read(journal, report));
      if (report == null
          || !report.gone()
          || status.state().isFinal()
          || run.reconciler.waitsForSecrets()
          || Ticker.SYSTEM.elapsed() > deadline) {
        return status;
      }
      LockSupport.parkNanos(MILLISECONDS.toNanos(250));
    }
  }

  /** If the run's attempt is open and its application is gone, stays until that is settled. */
  boolean settlesAsLost() {
    try {
      return journal.known().openClaim().isPresent() && status().state() == RunState.LOST;
    } catch (YarnAppException e) {
      Log.recovered("The run " + id() + " is taken to be live", e);
      return false;
    }
  }

  /** As {@link #status()}, but after this long returns what is known already. */
  public RunStatus status(Duration limit) {
    try {
      return Threads.within(limit.toMillis(), this::status);
    } catch (IOException late) {
      return StatusView.known(journal.known(), run.waitingFor());
    }
  }

  @Override
  public void onStateChange(Consumer<RunState> listener) {
    run.addListener(listener);
  }

  @Override
  public Instance instance(int number) {
    return new InstanceHandle(this, number);
  }

  /** Opens a part of the output of one instance or of all, and goes on until that has ended. */
  public InputStream follow(OutputChoice choice, @Nullable Integer instance) throws IOException {
    return choice.open(journal, instance, run.outcome);
  }

  /** Returns the record as it was last read. */
  public RunRecord record() {
    return journal.known();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It is the outcome again.
  void whenNoLongerFollowed(Runnable action) {
    run.outcome.whenComplete((outcome, error) -> action.run());
  }

  @Override
  public String toString() {
    return "Run[" + id() + "]";
  }
}
