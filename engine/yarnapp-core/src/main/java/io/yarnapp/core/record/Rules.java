package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.Rerun;
import io.yarnapp.RunState;
import io.yarnapp.core.Durations;
import io.yarnapp.core.Fields;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides a journal's next entry. Each rule is a pure function of a record that has no outcome yet,
 * and returns null if the record no longer calls for an entry.
 */
public final class Rules {
  private static final int MAX_FAILED_SUBMISSIONS = 3;

  private Rules() {}

  /**
   * The first entry: the spec, with only the names of its credentials, and the first submission.
   */
  public static Fields launch(
      AppSpec spec,
      Set<String> credentials,
      List<Shipment> shipments,
      Submission submission,
      Duration silence) {
    Fields entry = SpecFields.write(spec, credentials).putAll(submission.toFields());
    Shipment.write(entry, "shipment", shipments);
    return entry.put("type", "submitting").put("silence", silence.toMillis());
  }

  /** Returns whether the record waits for a claim from this application. */
  public static boolean awaits(RunRecord run, String application) {
    return !run.finished()
        && !run.openClaim().isPresent()
        && run.submission().application.equals(application);
  }

  /** Returns whether one more application that fails with no claim fails the run. */
  public static boolean lastChance(RunRecord run) {
    return !run.submissionClaimed() && run.failedSubmissions() + 1 >= MAX_FAILED_SUBMISSIONS;
  }

  /** Replaces an application that is gone with another. */
  public static @Nullable Fields resubmit(
      RunRecord run, String gone, boolean failed, Submission next) {
    if (!awaits(run, gone)) {
      return null;
    }
    int count = run.failedSubmissions() + (failed && !run.submissionClaimed() ? 1 : 0);
    return next.toFields().put("type", "submitting").put("failedSubmissions", count);
  }

  /** Claims the attempt after those seen, which the claim's details were worked out from. */
  public static @Nullable Fields claim(
      RunRecord run, String application, int seen, Fields details) {
    return awaits(run, application) && run.claims().size() == seen
        ? new Fields().putAll(details).put("type", "claimed")
        : null;
  }

  /** Ends a claimed attempt, and with it the run unless the spec allows another. */
  public static @Nullable Fields end(RunRecord run, Claim claim, Ending ending) {
    if (!run.isOpen(claim)) {
      return null;
    }
    RunState state = ending.state();
    boolean again =
        (state == RunState.FAILED && run.failures() < run.spec.retries())
            || (state == RunState.LOST && run.losses() < run.spec.restarts());
    if (run.cancelRequested() && (again || state == RunState.LOST)) {
      return outcome(
          run,
          ending
              .with("state", RunState.CANCELLED)
              .with("message", "Cancelled. " + ending.message()));
    }
    return again ? ending.toFields().put("type", "ended") : outcome(run, ending);
  }

  /**
   * Ends a run that waits for a claim from this application. That it cannot start again is no
   * failure of the program, so it then ends as its last attempt did.
   */
  public static @Nullable Fields giveUp(RunRecord run, String application, Ending ending) {
    if (!awaits(run, application)) {
      return null;
    }
    return outcome(
        run,
        run.lastEnding()
            .filter(last -> ending.state() == RunState.FAILED)
            .map(last -> last.noting(ending.message()))
            .orElse(ending));
  }

  /** Ends a run that has never started, in a way that leaves its key free. */
  public static @Nullable Fields refuse(RunRecord run, String message) {
    return run.claims().isEmpty() ? outcome(run, Ending.refused(message)) : null;
  }

  /** Ends a run whose launch died between its record and its key. */
  public static @Nullable Fields keyless(RunRecord run) {
    return refuse(run, "The launch ended before it had taken the key");
  }

  /** Ends a run whose start timeout has passed. The reason may be empty. */
  static @Nullable Fields expire(RunRecord run, long ageMillis, String reason) {
    if (!run.pendingStartTimeout().filter(limit -> ageMillis > limit.toMillis()).isPresent()) {
      return null;
    }
    String limit = Durations.format(run.spec.startTimeout().get());
    String message = "The program did not start within its start timeout of " + limit;
    return outcome(
        run, Ending.of(RunState.TIMED_OUT, message + (reason.isEmpty() ? "" : ": " + reason)));
  }

  /** Asks the supervisor to stop the program or, if none is running, ends the run. */
  public static @Nullable Fields cancel(RunRecord run) {
    if (run.openClaim().isPresent()) {
      return run.cancelRequested() ? null : new Fields().put("type", "cancel");
    }
    String when = run.claims().isEmpty() ? "before the program started" : "between attempts";
    return outcome(run, Ending.of(RunState.CANCELLED, "Cancelled " + when));
  }

  /** Returns how long to wait before the next claim: 1 s after a failure, doubling up to 1 min. */
  public static long backOffMillis(RunRecord run) {
    return run.lastEnding().filter(ending -> ending.state() == RunState.FAILED).isPresent()
        ? Math.min(60_000, 500L << Math.min(run.failures(), 7))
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

  private static Fields outcome(RunRecord run, Ending ending) {
    Ending last = run.openClaim().isPresent() ? ending : run.lastEnding().orElse(ending);
    return ending
        .stopped(last.isStopped() && !run.strayAttempt())
        .toFields()
        .put("lastStopped", last.isStopped())
        .put("type", "outcome");
  }
}
