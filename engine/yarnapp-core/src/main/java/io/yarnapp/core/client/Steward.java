package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.AttemptFiles;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Ending;
import io.yarnapp.core.record.Fate;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.Submission;
import io.yarnapp.core.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's part in moving one run on: it weighs the platform's report against the record, and
 * submits again or ends what no supervisor will. Any number of clients may do this at once. All
 * waits are measured on this client's own clock.
 */
final class Steward {
  /** How long an application may take to end by itself once its supervisor has the outcome. */
  private static final long LINGER_MILLIS = 60_000;

  private final Store store;
  private final Journal journal;

  /** The run's own, which may not be the launcher's. */
  final Platform platform;

  private final Timings timings;
  private final Ticker ticker;
  private final LauncherSettings settings;
  private final Consumer<String> notices;
  private final Unchanged unknown = new Unchanged();
  private final Unchanged heartbeat = new Unchanged();
  private final Unchanged cancelling = new Unchanged();
  private final Unchanged finished = new Unchanged();
  private final Unchanged secretless = new Unchanged();
  private volatile AppSpec given;
  private String seenLive = "";
  private String refusedApplication = "";
  private String refusal = "";
  private String unsent = "";

  Steward(
      Store store,
      Journal journal,
      Platform platform,
      Timings timings,
      Ticker ticker,
      LauncherSettings settings,
      Consumer<String> notices) {
    this.settings = settings;
    this.notices = notices;
    this.store = store;
    this.journal = journal;
    this.platform = platform.of(journal.known());
    this.timings = timings;
    this.ticker = ticker;
    this.given = journal.known().spec;
  }

  /** Takes the spec of a caller who launched the run or its key, if it has the run's secrets. */
  void offer(AppSpec spec) {
    AppSpec full = settings.complete(spec, journal.known());
    if (journal.known().secretsAreIn(full)) {
      given = full;
    }
  }

  /**
   * Acts on a report, which must be older than this call's reading of the record.
   *
   * @return true once the run has ended and nothing of it is left on the platform
   */
  boolean step(String application, Report report) throws IOException, InterruptedException {
    RunRecord run = report.gone() ? journal.read() : journal.known();
    if (!run.submission().application.equals(application)) {
      return false;
    }
    if (report.alive()) {
      seenLive = application;
    } else if (report.gone() && !run.finished()) {
      // The run may have ended and been cleaned between two readings.
      journal.checkExists();
    }
    run = journal.expireIfOverdue(report.detail);
    Claim open = run.openClaim().orElse(null);
    if (open != null) {
      watchAttempt(run, open, report);
    } else if (!run.finished() && report.gone()) {
      replace(run, application, report);
    } else if (report.phase == Report.Phase.STUCK) {
      Ending refused = Ending.of(RunState.FAILED, Endings.notStarted(run) + ": " + report.detail);
      journal.update(now -> Rules.giveUp(now, application, refused));
    }
    run = journal.known();
    return run.finished() && run.submission().application.equals(application) && tidy(run, report);
  }

  private void watchAttempt(RunRecord run, Claim open, Report report) throws IOException {
    String application = run.submission().application;
    if (!report.gone()) {
      long allowed = run.spec.gracePeriod().toMillis() + run.silence;
      if (run.cancelRequested() && cancelling.millis(open.attempt) > allowed && report.alive()) {
        platform.kill(application);
      }
      return;
    }
    AttemptFiles files = journal.files(open);
    boolean stopped = files.markedStopped();
    if (!stopped && heartbeat.millis(open.attempt + " " + files.heartbeat()) < run.silence) {
      return;
    }
    if (report.phase == Report.Phase.KILLED) {
      platform.stopChildren(run, open);
      journal.update(now -> Rules.end(now, open, Endings.killed(report).abandoned(stopped)));
    } else {
      Fate.settle(journal, open, platform.diagnose(open, report), platform::stopChildren);
    }
  }

  /** Deals with an application that is gone while no attempt is open. */
  private void replace(RunRecord run, String application, Report report)
      throws IOException, InterruptedException {
    if (unsent.equals(application)) {
      send(application);
      return;
    }
    boolean wasRefused = refusedApplication.equals(application);
    boolean mayBeOnItsWay =
        report.phase == Report.Phase.UNKNOWN
            && !run.submissionClaimed()
            && !seenLive.equals(application);
    if (mayBeOnItsWay && unknown.millis(application) < timings.submitGrace.toMillis()) {
      return;
    }
    boolean failed = report.phase == Report.Phase.ENDED || wasRefused;
    if (report.phase == Report.Phase.KILLED) {
      journal.update(now -> Rules.giveUp(now, application, Endings.killed(report)));
    } else if (failed && Rules.lastChance(run)) {
      Ending ending = Endings.neverClaimed(run, wasRefused ? refusal : report.detail);
      journal.update(now -> Rules.giveUp(now, application, ending));
    } else if (new Keys(store).isMissedBy(run)) {
      journal.update(Rules::keyless);
    } else if (run.secretsAreIn(settings.complete(given, run))) {
      resubmit(run, application, failed);
    } else if (secretless.millis(application) >= timings.patience.toMillis()) {
      // A client that has the secrets would have submitted by now.
      journal.update(now -> Rules.giveUp(now, application, Endings.withoutSecrets(run)));
    }
  }

  private void resubmit(RunRecord run, String gone, boolean failed)
      throws IOException, InterruptedException {
    platform.release(gone);
    Submission next = platform.prepare(run);
    RunRecord after = journal.update(now -> Rules.resubmit(now, gone, failed, next));
    if (after.submission().application.equals(next.application)) {
      notices.accept(
          "The application of run "
              + run.id
              + " is gone; submitting it again as "
              + next.application);
      send(next.application);
    }
  }

  private void send(String application) throws IOException, InterruptedException {
    unsent = "";
    try {
      platform.submit(journal, settings.complete(given, journal.known()));
    } catch (NotSubmitted outage) {
      unsent = application;
      throw outage;
    } catch (Refusal | FileNotFoundException e) {
      refusedApplication = application;
      refusal = Texts.cause(e);
    }
  }

  private boolean tidy(RunRecord run, Report report) throws IOException {
    String application = run.submission().application;
    if (report.alive()) {
      // A run that nobody has claimed fails only by its supervisor's or the cluster's own word.
      boolean supervised = run.submissionClaimed() || run.state() == RunState.FAILED;
      if (supervised
          && report.phase != Report.Phase.STUCK
          && finished.millis(application) < LINGER_MILLIS) {
        return false;
      }
      platform.kill(application);
    } else if (!report.gone()) {
      return false;
    }
    platform.release(application);
    return true;
  }

  /** Measures for how long a value has been the same. */
  private final class Unchanged {
    private @Nullable Object value;
    private long since;

    long millis(Object current) {
      if (!current.equals(value)) {
        value = current;
        since = ticker.elapsed();
      }
      return ticker.elapsed() - since;
    }
  }
}
