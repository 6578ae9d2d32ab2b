package io.yarnapp.core.record;

import io.yarnapp.Rerun;
import io.yarnapp.RunState;
import io.yarnapp.core.Durations;
import io.yarnapp.core.entry.AttemptEndEntry;
import io.yarnapp.core.entry.CancelEntry;
import io.yarnapp.core.entry.ClaimEntry;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.Entry;
import io.yarnapp.core.entry.OutcomeEntry;
import io.yarnapp.core.entry.ResubmissionEntry;
import io.yarnapp.core.entry.Submission;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides a journal's next entry. Each rule is a pure function of a record that has no outcome yet,
 * and returns null if the record no longer calls for an entry.
 */
public final class JournalRules {
  private static final int MAX_FAILED_SUBMISSIONS = 3;

  private JournalRules() {}

  /**
   * Returns whether the record waits for a claim from this application. An array does until it is
   * being stopped.
   */
  public static boolean awaits(RunRecord run, String application) {
    return !run.isOver()
        && (run.isArray() ? !run.cancelRequested() : !run.openClaim().isPresent())
        && run.submission().application.equals(application);
  }

  /** Returns whether one more application that fails with no claim fails the run. */
  public static boolean isLastSubmission(RunRecord run) {
    return !run.submissionClaimed() && run.failedSubmissions() + 1 >= MAX_FAILED_SUBMISSIONS;
  }

  /** Replaces an application that is gone with another. */
  public static @Nullable Entry resubmit(
      RunRecord run, String gone, boolean failed, Submission next) {
    if (!awaits(run, gone)) {
      return null;
    }
    int count = run.failedSubmissions() + (failed && !run.submissionClaimed() ? 1 : 0);
    return new ResubmissionEntry(next, count);
  }

  /** Claims the attempt after those seen, which the claim was worked out from. */
  public static @Nullable Entry claim(
      RunRecord run, String application, int seen, ClaimEntry claim) {
    return awaits(run, application) && run.claims().size() == seen ? claim : null;
  }

  /** Ends a claimed attempt, and with it the run unless the spec allows another. */
  public static @Nullable Entry end(RunRecord run, Claim claim, Ending ending) {
    if (!run.isOpen(claim)) {
      return null;
    }
    if (run.isMember()) {
      return new AttemptEndEntry(ending);
    }
    RunState state = ending.state();
    boolean again =
        (state == RunState.FAILED && run.attemptsThatEnded(state) < run.spec().retries())
            || (state == RunState.LOST && run.attemptsThatEnded(state) < run.spec().restarts());
    if (run.cancelRequested() && (again || state == RunState.LOST)) {
      return outcome(
          run, ending.withState(RunState.CANCELLED).withMessage("Cancelled. " + ending.message()));
    }
    return again ? new AttemptEndEntry(ending) : outcome(run, ending);
  }

  /**
   * Ends a run that waits for a claim from this application. That it cannot start again is no
   * failure of the program, so it then ends as its last attempt did.
   */
  public static @Nullable Entry giveUp(RunRecord run, String application, Ending ending) {
    if (!awaits(run, application)) {
      return null;
    } else if (run.openClaim().isPresent()) {
      return stopInstances(run, ending);
    }
    return outcome(
        run,
        run.lastEnding()
            .filter(last -> ending.state() == RunState.FAILED && !run.isMember())
            .map(last -> last.noting(ending.message()))
            .orElse(ending));
  }

  /** Starts no more of a run's instances. Whoever finds that all have ended stores the outcome. */
  public static @Nullable Entry stopInstances(RunRecord run, Ending reason) {
    return run.openClaim().isPresent() && !run.cancelRequested()
        ? new CancelEntry(Optional.of(reason))
        : null;
  }

  /** Ends a run whose instances have all ended, whatever retries and restarts it has left. */
  public static @Nullable Entry conclude(RunRecord run, Claim claim, Ending ending) {
    return run.isOpen(claim) ? outcome(run, ending) : null;
  }

  /** Ends a run that has never started, in a way that leaves its key free. */
  public static @Nullable Entry refuse(RunRecord run, String message) {
    return run.claims().isEmpty()
        ? outcome(run, Ending.of(RunState.FAILED, message).withRefused(true))
        : null;
  }

  /** Ends a run whose launch died between its record and its key. */
  public static @Nullable Entry keyless(RunRecord run) {
    return refuse(run, "The launch ended before it had taken the key");
  }

  /** Ends a run whose start timeout has passed. The reason may be empty. */
  static @Nullable Entry expire(RunRecord run, long ageMillis, String reason) {
    if (!run.pendingStartTimeout().filter(limit -> ageMillis > limit.toMillis()).isPresent()) {
      return null;
    }
    String limit = Durations.format(run.spec().startTimeout().get());
    String message = "The program did not start within its start timeout of " + limit;
    return outcome(
        run, Ending.of(RunState.TIMED_OUT, message + (reason.isEmpty() ? "" : ": " + reason)));
  }

  /** Asks the supervisor to stop the program or, if none is running, ends the run. */
  public static @Nullable Entry cancel(RunRecord run) {
    if (run.openClaim().isPresent()) {
      return run.cancelRequested() ? null : new CancelEntry();
    }
    String when = run.claims().isEmpty() ? "before the program started" : "between attempts";
    return outcome(run, Ending.of(RunState.CANCELLED, "Cancelled " + when));
  }

  /** Returns how long to wait before the next claim: 1 s after a failure, doubling up to 1 min. */
  public static long backOffMillis(RunRecord run) {
    return run.lastEnding()
            .filter(ending -> ending.state() == RunState.FAILED && !run.isMember())
            .isPresent()
        ? Math.min(60_000, 500L << Math.min(run.attemptsThatEnded(RunState.FAILED), 7))
        : 0;
  }

  /** Returns whether a launch asks for the next run of the key that this run has. */
  public static boolean asksForNext(RunRecord run, Rerun rerun) {
    if (run.refused()) {
      return true;
    }
    return run.outcome()
        .filter(last -> rerun == Rerun.FINISHED || (rerun == Rerun.FAILED && !last.succeeded()))
        .isPresent();
  }

  static Entry outcome(RunRecord run, Ending ending) {
    Ending last = run.openClaim().isPresent() ? ending : run.lastEnding().orElse(ending);
    boolean allStopped = last.stopped() && run.endings().stream().allMatch(Ending::stopped);
    return new OutcomeEntry(ending.withStopped(allStopped), last.stopped());
  }
}
