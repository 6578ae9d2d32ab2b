package io.yarnapp.core.reader;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.entry.Progress;
import io.yarnapp.core.entry.Tally;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record, a report and the program's own status, as the API shows them together. */
public final class StatusView implements RunStatus {
  public final RunRecord run;
  private final Progress status;

  /** Null unless the run has instances and they have been read. */
  private final @Nullable Tally tally;

  private final @Nullable DispatchReport report;

  private final boolean wholeSpec;

  private StatusView(
      RunRecord run,
      Progress status,
      @Nullable Tally tally,
      @Nullable DispatchReport report,
      boolean wholeSpec) {
    this.tally = tally;
    this.wholeSpec = wholeSpec;
    this.run = run;
    this.status = status;
    this.report = report;
  }

  public static StatusView read(JournalReader journal, @Nullable DispatchReport report)
      throws IOException {
    RunRecord run = journal.read();
    if (run.hasInstances()) {
      Tally tally = journal.instances().tally();
      return new StatusView(run, new Progress(tally.shareEnded(), null), tally, report, true);
    }
    Optional<Claim> claim = run.lastClaim();
    return new StatusView(
        run,
        claim.isPresent() ? journal.files(claim.get()).progress() : Progress.NONE,
        null,
        report,
        true);
  }

  /** Returns what this process knows of a run without asking anybody. */
  public static StatusView known(RunRecord run, Optional<String> waitingFor) {
    return new StatusView(
        run,
        Progress.NONE,
        run.settledTally().filter(present -> run.hasInstances()).orElse(null),
        waitingFor
            .map(reason -> new DispatchReport(DispatchReport.Phase.UNREACHABLE, reason))
            .orElse(null),
        true);
  }

  public StatusView with(@Nullable DispatchReport latest) {
    return new StatusView(run, status, tally, latest, wholeSpec);
  }

  /** For a list, whose records may have been read without the bulk of their specs. */
  public StatusView withoutSpec() {
    return new StatusView(run, status, tally, report, false);
  }

  public static Optional<String> waitingFor(RunRecord run, @Nullable DispatchReport report) {
    if (run.finished()) {
      return Optional.empty();
    }
    if (report != null && report.gone()) {
      return Optional.of(
          !JournalRules.awaits(run, run.submission().application)
              ? "The application is gone; a client that attaches makes sure that the program has stopped"
              : "The cluster has no live application for the run; "
                  + (!run.secretNames().all().isEmpty()
                      ? "only a client that has its secrets can submit another ("
                          + String.join(", ", run.secretNames().all())
                          + ")"
                          + (run.spec().key().isPresent() ? "; launch its key again with them" : "")
                      : "a client that attaches submits another"));
    }
    boolean outage = report != null && report.phase == DispatchReport.Phase.UNREACHABLE;
    if (report != null
        && !report.detail.isEmpty()
        && (outage || run.claims().isEmpty() || (run.isArray() && !run.submissionClaimed()))) {
      return Optional.of(report.detail);
    }
    if (run.cancelRequested()) {
      return Optional.of("The program is being stopped");
    }
    return run.openClaim().isPresent() || run.isMember()
        ? Optional.empty()
        : run.lastEnding().map(ending -> "The next attempt is due. " + ending.message());
  }

  @Override
  public String id() {
    return run.runId();
  }

  @Override
  public Optional<String> key() {
    return run.spec().key();
  }

  @Override
  public String name() {
    return run.spec().name();
  }

  @Override
  public String backend() {
    return run.submission().backend;
  }

  @Override
  public RunState state() {
    return run.state();
  }

  @Override
  public Instant launchedAt() {
    return Instant.ofEpochMilli(run.launchedAt());
  }

  @Override
  public int attempt() {
    return run.claims().size();
  }

  @Override
  public String applicationId() {
    return run.lastClaim()
        .filter(claim -> run.instance().isPresent())
        .map(claim -> claim.application)
        .orElse(run.submission().application);
  }

  @Override
  public Optional<String> host() {
    return run.lastClaim().map(claim -> claim.entry.host()).filter(host -> !host.isEmpty());
  }

  @Override
  public double progress() {
    return state() == RunState.SUCCEEDED ? 1 : status.fraction;
  }

  @Override
  public Optional<String> statusLine() {
    return Optional.ofNullable(status.line);
  }

  @Override
  public Optional<String> waitingFor() {
    return tally != null
            && !tally.waitingFor().isEmpty()
            && run.state() == RunState.PENDING
            && (report == null || report.alive())
        ? Optional.of("Waiting: " + tally.waitingFor())
        : waitingFor(run, report);
  }

  @Override
  public Optional<String> trackingUrl() {
    return Optional.ofNullable(report == null || run.finished() ? null : report.trackingUrl);
  }

  @Override
  public Optional<Outcome> outcome() {
    return run.outcome();
  }

  @Override
  public Set<String> tags() {
    return run.spec().tags();
  }

  @Override
  public Optional<String> pool() {
    return run.spec().pool();
  }

  @Override
  public OptionalInt instance() {
    return run.instance();
  }

  @Override
  public Map<RunState, Integer> instanceCounts() {
    return tally == null ? Collections.emptyMap() : tally.counts();
  }

  @Override
  public Optional<AppSpec> spec() {
    return wholeSpec ? Optional.of(run.spec()) : Optional.empty();
  }

  @Override
  public List<RunStatus.Attempt> history() {
    return run.claims().stream()
        .filter(claim -> !run.isArray() && !claim.isFence())
        .map(claim -> new AttemptView(run, claim, status))
        .collect(toList());
  }

  @Override
  public String toString() {
    return id() + " " + state();
  }
}
