package io.yarnapp.core.loss;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.UnchangedTimer;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.OutputState;
import io.yarnapp.core.entry.Usage;
import io.yarnapp.core.record.AttemptReader;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Ends an attempt whose supervisor cannot. Clients, masters and later supervisors all come here,
 * each with a judge of its own, which measures waits on its own clock.
 */
public final class LossJudge {
  private static final long POLL_MILLIS = 100;

  private final Journal journal;
  private final Ticker ticker;
  private final BiConsumer<RunRecord, Claim> stopChildren;
  private final UnchangedTimer heartbeat;

  /** Takes the way to stop what a program has started on the platform. */
  public LossJudge(Journal journal, Ticker ticker, BiConsumer<RunRecord, Claim> stopChildren) {
    this.journal = journal;
    this.ticker = ticker;
    this.stopChildren = stopChildren;
    this.heartbeat = new UnchangedTimer(ticker);
  }

  /** Returns how an attempt with this exit has ended, before the record's word on its stop. */
  public static Ending endingOf(AppSpec spec, ContainerExit exit) {
    switch (exit.cause) {
      case OUT_OF_MEMORY:
        return Ending.of(
            RunState.FAILED,
            "YARN killed the program for using more than its memory limit"
                + memoryAdvice(spec)
                + (exit.detail.isEmpty() ? "" : ". " + exit.detail));
      case KILLED_ON_REQUEST:
        return Ending.of(RunState.CANCELLED, "The application was killed: " + exit.detail);
      default:
        return Ending.of(
            RunState.LOST,
            "The container was lost while the program ran: "
                + (exit.detail.isEmpty() ? "YARN gave no cause" : exit.detail));
    }
  }

  /** Returns the end of a sentence that names the spec's memory and the way to raise it. */
  public static String memoryAdvice(AppSpec spec) {
    return " (memory is " + spec.memory() + "); raise memory() or --memory";
  }

  /**
   * Reads the heartbeat, and returns for how long this judge has seen neither a new one nor a new
   * claim.
   */
  public long silentMillis() throws IOException {
    Claim open = journal.known().openClaim().orElse(null);
    return heartbeat.millis(
        open == null ? "" : open.attempt + " " + journal.files(open).heartbeat());
  }

  /**
   * For a caller who knows only that the application is gone, whose node may merely be cut off.
   * Settles the attempt once there is word of its stop or its heartbeat has stood still, and never
   * waits.
   */
  public void settleIfSilent(Claim open, Supplier<ContainerExit> exit) throws IOException {
    if (journal.files(open).markedStopped() || silentMillis() >= journal.known().silence()) {
      settle(open, exit.get());
    }
  }

  /**
   * For a caller who is about to start the next attempt, which must not overlap this one. Waits for
   * word of its stop first. A node that is cut off sends none, so the run's silence is the limit.
   */
  public void settleAfterStop(Claim open, Supplier<ContainerExit> exit)
      throws IOException, InterruptedException {
    long deadline = ticker.elapsed() + journal.known().silence();
    for (long pause = POLL_MILLIS;
        !journal.files(open).markedStopped()
            && journal.read().isOpen(open)
            && ticker.elapsed() < deadline;
        pause += POLL_MILLIS) {
      ticker.sleep(pause);
    }
    settle(open, exit.get());
  }

  /** Ends the attempt now, after the jobs that its program submitted. */
  public void settle(Claim open, ContainerExit exit) throws IOException {
    AttemptReader files = journal.files(open);
    Ending plain =
        endingOf(journal.known().spec(), exit)
            .withStopped(files.markedStopped())
            .withOutput(OutputState.UNFINISHED);
    // A node that is cut off has the first replica, for which a reader would wait a minute.
    boolean nodeAnswers = plain.stopped() || exit.cause == ContainerExit.Cause.OUT_OF_MEMORY;
    Ending ending =
        nodeAnswers ? withUsage(plain.withStderrTail(files.stderrTail()), files, exit) : plain;
    stopChildren.accept(journal.known(), open);
    journal.update(now -> JournalRules.end(now, open, ending));
  }

  private static Ending withUsage(Ending ending, AttemptReader files, ContainerExit exit) {
    Optional<Usage> usage;
    try {
      usage = Optional.ofNullable(files.progress().usage);
    } catch (IOException e) {
      Log.recovered("The ending goes without the attempt's usage", e);
      return ending;
    }
    return usage
        .flatMap(Usage::peakMemory)
        .filter(peak -> exit.cause == ContainerExit.Cause.OUT_OF_MEMORY && exit.detail.isEmpty())
        .map(peak -> ending.noting("It had used at least " + peak))
        .orElse(ending)
        .withUsage(usage);
  }
}
