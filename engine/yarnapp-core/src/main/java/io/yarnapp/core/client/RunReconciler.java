package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.UnchangedTimer;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.NotSubmitted;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.instances.InstanceLedger;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.loss.LossJudge;
import io.yarnapp.core.record.ApplicationIndex;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.KeyReader;
import io.yarnapp.core.record.RunRecord;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's part in moving one run on: it weighs the platform's report against the record, and
 * submits again or ends what no supervisor will. Any number of clients may do this at once. All
 * waits are measured on this client's own clock.
 */
final class RunReconciler {
  /** How long an application may take to end by itself once its supervisor has the outcome. */
  private static final long LINGER_MILLIS = 60_000;

  /** What the caller of {@link #step} has to do next. */
  enum Next {
    /** Come again with a newer report. */
    WAIT,
    /** Call {@link #submitAgain}, which can take long, before any other step. */
    SUBMIT,
    /** Nothing: the run has ended, and nothing of it is left on the platform. */
    DONE
  }

  private final LauncherParts parts;
  private final Journal journal;

  /** The run's own, which may not be the launcher's. */
  final Dispatcher dispatcher;

  private final Consumer<String> notices;
  private final LossJudge judge;
  private final UnchangedTimer unknown;
  private final UnchangedTimer cancelling;
  private final UnchangedTimer finished;
  private final UnchangedTimer secretless;
  private volatile AppSpec given;
  private @Nullable InstanceLedger instances;
  private boolean goneHasFailed;
  private String seenLive = "";
  private String refusedApplication = "";
  private String refusal = "";
  private String unsent = "";

  RunReconciler(LauncherParts parts, Journal journal, Consumer<String> notices) {
    this.parts = parts;
    this.journal = journal;
    this.notices = notices;
    dispatcher = parts.dispatcher.of(journal.known());
    judge = new LossJudge(journal, parts.ticker, dispatcher::stopChildren);
    unknown = new UnchangedTimer(parts.ticker);
    cancelling = new UnchangedTimer(parts.ticker);
    finished = new UnchangedTimer(parts.ticker);
    secretless = new UnchangedTimer(parts.ticker);
    this.given = journal.known().spec();
  }

  /** Takes the spec of a caller who launched the run or its key, if it has the run's secrets. */
  void offer(AppSpec spec) {
    AppSpec full = parts.settings.complete(spec, journal.known());
    if (journal.known().secretNames().areAllIn(full)) {
      given = full;
    }
  }

  /** Returns whether only another client could move the run on, if its application is gone. */
  boolean waitsForSecrets() {
    RunRecord run = journal.known();
    return JournalRules.awaits(run, run.submission().application) && !hasSecretsOf(run);
  }

  private boolean hasSecretsOf(RunRecord run) {
    return run.secretNames().areAllIn(parts.settings.complete(given, run));
  }

  /** Turns the platform's report on an application into one on this run. */
  DispatchReport observe(DispatchReport ofApplication) throws IOException {
    return parts.router.observe(journal, ofApplication);
  }

  /** Acts on a report, which must be older than this call's reading of the record. */
  Next step(String application, DispatchReport report) throws IOException {
    RunRecord run = report.gone() ? journal.read() : journal.known();
    if (!run.submission().application.equals(application)) {
      return Next.WAIT;
    }
    if (report.alive()) {
      seenLive = application;
    } else if (report.gone() && !run.finished()) {
      // The run may have ended and been cleaned between two readings.
      journal.checkExists();
    }
    run = journal.expireIfOverdue(report.detail);
    Claim open = run.openClaim().orElse(null);
    if (open != null && !JournalRules.awaits(run, run.submission().application)) {
      watchAttempt(run, open, report);
    } else if (!run.finished() && report.gone()) {
      if (needsAnother(run, application, report)) {
        return Next.SUBMIT;
      }
    } else if (report.phase == DispatchReport.Phase.STUCK) {
      Ending refused = ClientEndings.cannotStart(run, report.detail);
      journal.update(now -> JournalRules.giveUp(now, application, refused));
    }
    run = journal.known();
    return run.finished() && run.submission().application.equals(application) && tidy(run, report)
        ? Next.DONE
        : Next.WAIT;
  }

  private void watchAttempt(RunRecord run, Claim open, DispatchReport report) throws IOException {
    String application = run.submission().application;
    if (run.hasInstances() && (report.gone() || run.cancelRequested())) {
      stopInstances(open, application, report);
    }
    if (!report.gone()) {
      long allowed = run.spec().gracePeriod().toMillis() + run.silence();
      // In a pool the master does this to the one worker.
      if (run.cancelRequested()
          && cancelling.millis(open.attempt) > allowed
          && report.alive()
          && !run.submission().pooled
          && !journal.known().finished()) {
        dispatcher.kill(application);
      }
    } else if (!run.hasInstances()) {
      judge.settleIfSilent(open, () -> exitOf(open, report));
    }
  }

  /** Does what the run's master would, which may be gone or have yet to start. */
  private void stopInstances(Claim open, String application, DispatchReport report)
      throws IOException {
    if (report.phase == DispatchReport.Phase.KILLED) {
      journal.update(
          now -> JournalRules.stopInstances(now, LossJudge.endingOf(now.spec(), killed(report))));
    }
    RunRecord run = journal.known();
    if (!run.isOpen(open)) {
      return;
    }
    if (instances == null || instances.claim.attempt != open.attempt) {
      instances = new InstanceLedger(parts.store, journal, parts.ticker, dispatcher::stopChildren);
    }
    if (instances.claim.attempt == open.attempt) {
      instances.stop(claim ->
          !claim.application.equals(application)
              ? Optional.of(
                  () -> ContainerExit.lost("its application " + claim.application + " has ended"))
              : report.gone() ? Optional.of(() -> exitOf(claim, report)) : Optional.empty());
    }
  }

  private ContainerExit exitOf(Claim open, DispatchReport report) {
    return report.phase == DispatchReport.Phase.KILLED
        ? killed(report)
        : dispatcher.exitOf(open, report);
  }

  private static ContainerExit killed(DispatchReport report) {
    return new ContainerExit(ContainerExit.Cause.KILLED_ON_REQUEST, report.detail);
  }

  /**
   * Deals with an application that is gone while no attempt is open, and returns whether to submit.
   */
  private boolean needsAnother(RunRecord run, String application, DispatchReport report)
      throws IOException {
    if (unsent.equals(application)) {
      return true;
    }
    boolean wasRefused = refusedApplication.equals(application);
    boolean mayBeOnItsWay =
        report.phase == DispatchReport.Phase.UNKNOWN
            && !run.submissionClaimed()
            && !seenLive.equals(application);
    if (mayBeOnItsWay && unknown.millis(application) < parts.timings.submitGrace.toMillis()) {
      return false;
    }
    boolean hopeless = report.phase == DispatchReport.Phase.CANNOT_START;
    boolean failed = report.phase == DispatchReport.Phase.ENDED || hopeless || wasRefused;
    if (report.phase == DispatchReport.Phase.KILLED) {
      journal.update(now ->
          JournalRules.giveUp(now, application, LossJudge.endingOf(run.spec(), killed(report))));
    } else if (run.openClaim().isPresent() && !dispatcher.outlivesLaunchers()) {
      Ending lost = Ending.of(RunState.LOST, "The run was cut short: " + report.detail);
      journal.update(now -> JournalRules.giveUp(now, application, lost));
    } else if (hopeless && !run.submissionClaimed()) {
      journal.update(now ->
          JournalRules.giveUp(now, application, ClientEndings.cannotStart(run, report.detail)));
    } else if (failed && JournalRules.isLastSubmission(run)) {
      Ending ending = ClientEndings.neverClaimed(run, wasRefused ? refusal : report.detail);
      journal.update(now -> JournalRules.giveUp(now, application, ending));
    } else if (new KeyReader(parts.store).isMissedBy(run)) {
      journal.update(JournalRules::keyless);
    } else if (hasSecretsOf(run)) {
      goneHasFailed = failed;
      return true;
    } else if (secretless.millis(application) >= parts.timings.patience.toMillis()) {
      // A client that has the secrets would have submitted by now.
      journal.update(
          now -> JournalRules.giveUp(now, application, ClientEndings.withoutSecrets(run)));
    }
    return false;
  }

  /** Replaces the application that is gone or, if an outage kept that from being sent, sends it. */
  void submitAgain(String gone) throws IOException, InterruptedException {
    RunRecord run = journal.known();
    if (!JournalRules.awaits(run, gone)) {
      return;
    }
    if (unsent.equals(gone)) {
      send(gone);
      return;
    }
    parts.stager.release(gone);
    Submission next;
    try {
      next = parts.router.prepareAgain(run);
    } catch (Refusal e) {
      if (!run.submission().pooled) {
        throw e;
      }
      // No pool will have it.
      journal.update(
          now -> JournalRules.giveUp(now, gone, ClientEndings.cannotStart(run, Texts.cause(e))));
      return;
    }
    RunRecord after = journal.update(now -> JournalRules.resubmit(now, gone, goneHasFailed, next));
    if (JournalRules.awaits(after, next.application)) {
      ApplicationIndex.add(parts.store, after);
      notices.accept(
          next.pooled
              ? "The pool of run "
                  + run.id()
                  + " has ended or lost it; offering it to the pool in "
                  + next.application
              : "The application of run "
                  + run.id()
                  + " is gone; submitting it again as "
                  + next.application);
      send(next.application);
    }
  }

  private void send(String application) throws IOException, InterruptedException {
    unsent = "";
    try {
      parts.router.submit(journal, parts.settings.complete(given, journal.known()));
    } catch (NotSubmitted outage) {
      unsent = application;
      throw outage;
    } catch (Refusal | FileNotFoundException e) {
      refusedApplication = application;
      refusal = Texts.cause(e);
    }
  }

  private boolean tidy(RunRecord run, DispatchReport report) throws IOException {
    String application = run.submission().application;
    if (run.submission().pooled) {
      if (!run.submissionClaimed()) {
        parts.router.withdraw(run);
      }
      return true;
    }
    if (report.alive()) {
      // A run that nobody has claimed fails only by its supervisor's or the cluster's own word.
      boolean supervised = run.submissionClaimed() || run.state() == RunState.FAILED;
      if (supervised
          && report.phase != DispatchReport.Phase.STUCK
          && finished.millis(application) < LINGER_MILLIS) {
        return false;
      }
      dispatcher.kill(application);
    } else if (!report.gone()) {
      return false;
    }
    parts.stager.release(application);
    return true;
  }
}
