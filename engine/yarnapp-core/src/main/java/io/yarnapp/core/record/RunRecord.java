package io.yarnapp.core.record;

import static java.util.Objects.requireNonNull;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.core.Fields;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's state: a pure function of its journal's entries. Never changes once it is shared. */
public final class RunRecord {
  static final int FORMAT = 2;

  /** The format of the first entry, and so of all: an older supervisor may be reading them. */
  final int format;

  public final String id;
  public final AppSpec spec;
  public final List<Shipment> shipments;
  public final long launchedAt;

  /** How many milliseconds the heartbeat must stand still before a client believes it. */
  public final long silence;

  /** The names of the spec's secrets. */
  public final List<String> secrets;

  /** The names of the variables and of the settings whose values travel as secrets do. */
  public final List<String> secretVariables;

  public final List<String> secretSettings;

  /** How many milliseconds the launch had taken when it wrote the first entry. */
  final long launchMillis;

  /** Whether the spec ships a keytab. */
  public final boolean keytab;

  private int entries = 1;
  private Submission submission;
  private boolean submissionClaimed;
  private int failedSubmissions;
  private List<Claim> claims = Collections.emptyList();
  private boolean claimOpen;
  private int failures;
  private int losses;
  private boolean strayAttempt;
  private @Nullable Ending lastEnding;
  private List<Ending> endings = Collections.emptyList();
  private boolean cancelRequested;
  private @Nullable StoredOutcome outcome;

  RunRecord(String id, int format, Fields first) {
    this.id = id;
    this.format = format;
    spec = SpecFields.read(first);
    shipments = Shipment.read(first, "shipment");
    launchedAt = first.number("time");
    silence = first.number("silence");
    secrets = Collections.unmodifiableList(first.list("secret"));
    secretVariables = Collections.unmodifiableList(first.list("secretVariable"));
    secretSettings = Collections.unmodifiableList(first.list("secretSetting"));
    launchMillis = Long.parseLong(first.optional("launchMillis").orElse("0"));
    keytab = first.flag("keytab");
    submission = new Submission(first);
  }

  private RunRecord(RunRecord from) {
    id = from.id;
    spec = from.spec;
    shipments = from.shipments;
    launchedAt = from.launchedAt;
    silence = from.silence;
    secrets = from.secrets;
    format = from.format;
    secretVariables = from.secretVariables;
    secretSettings = from.secretSettings;
    launchMillis = from.launchMillis;
    keytab = from.keytab;
    entries = from.entries;
    endings = from.endings;
    submission = from.submission;
    submissionClaimed = from.submissionClaimed;
    failedSubmissions = from.failedSubmissions;
    claims = from.claims;
    claimOpen = from.claimOpen;
    failures = from.failures;
    losses = from.losses;
    strayAttempt = from.strayAttempt;
    lastEnding = from.lastEnding;
    cancelRequested = from.cancelRequested;
  }

  /** Returns the state after one more entry. */
  RunRecord then(Fields entry) {
    if (outcome != null) {
      throw new IllegalArgumentException("an entry follows the outcome");
    }
    RunRecord next = new RunRecord(this);
    next.entries++;
    switch (entry.text("type")) {
      case "submitting":
        next.submission = new Submission(entry);
        next.submissionClaimed = false;
        next.failedSubmissions = entry.integer("failedSubmissions");
        break;
      case "claimed":
        next.claims = new ArrayList<>(claims);
        next.claims.add(new Claim(entries, claims.size() + 1, entry));
        next.claimOpen = true;
        next.submissionClaimed = true;
        next.failedSubmissions = 0;
        break;
      case "ended":
        next.lastEnding = new Ending(entry);
        next.closeClaim(next.lastEnding);
        next.failures += next.lastEnding.state() == RunState.FAILED ? 1 : 0;
        next.losses += next.lastEnding.state() == RunState.LOST ? 1 : 0;
        next.strayAttempt |= !next.lastEnding.isStopped();
        break;
      case "cancel":
        next.cancelRequested = true;
        break;
      case "outcome":
        next.closeClaim(new Ending(entry));
        next.outcome = new StoredOutcome(entry, claims.size(), next.output());
        break;
      default:
        throw new IllegalArgumentException("the entry type " + entry.text("type") + " is unknown");
    }
    return next;
  }

  private void closeClaim(Ending ending) {
    if (claimOpen) {
      claimOpen = false;
      endings = new ArrayList<>(endings);
      endings.add(ending);
    }
  }

  /** What a lost attempt had yet to store does not count once another has done its work again. */
  private OutputState output() {
    OutputState all = OutputState.COMPLETE;
    for (int i = 0; i < endings.size(); i++) {
      OutputState one = endings.get(i).output();
      all = one == OutputState.UNFINISHED && i + 1 < endings.size() ? all : all.worseOf(one);
    }
    return all;
  }

  /** Returns the same run, with an outcome that says that a stored stream is too short. */
  RunRecord withOutputLost() {
    RunRecord copy = new RunRecord(this);
    copy.outcome = requireNonNull(outcome).withOutputLost();
    return copy;
  }

  /** Returns how many bytes an attempt's stored stream is known to have had. */
  public long outputBytes(Claim claim, Channel channel) {
    return claim.attempt < claims.size()
        ? claims.get(claim.attempt).outputStart(channel) - claim.outputStart(channel)
        : closedOutputBytes(claim, channel);
  }

  /** As {@link #outputBytes}, but 0 unless the file was closed, and so is listed at its length. */
  long closedOutputBytes(Claim claim, Channel channel) {
    return claim.attempt <= endings.size()
        ? endings.get(claim.attempt - 1).outputBytes(channel)
        : 0;
  }

  /** Returns whether the run has ended without its last attempt being known to have stopped. */
  public boolean lastAttemptMayBeAlive() {
    return outcome != null && !outcome.lastAttemptStopped();
  }

  public RunState state() {
    return outcome != null
        ? outcome.state()
        : claims.isEmpty() ? RunState.PENDING : RunState.RUNNING;
  }

  public Optional<Outcome> outcome() {
    return Optional.ofNullable(outcome);
  }

  public boolean finished() {
    return outcome != null;
  }

  /** Returns whether the run ended because the cluster turned it down. */
  public boolean refused() {
    return outcome != null && outcome.refused();
  }

  /** Returns the latest submission. */
  public Submission submission() {
    return submission;
  }

  /** Returns whether the latest submission has claimed an attempt. */
  public boolean submissionClaimed() {
    return submissionClaimed;
  }

  public List<Claim> claims() {
    return Collections.unmodifiableList(claims);
  }

  public Optional<Claim> lastClaim() {
    return claims.isEmpty() ? Optional.empty() : Optional.of(claims.get(claims.size() - 1));
  }

  /** Returns the claim whose end is not stored yet. */
  public Optional<Claim> openClaim() {
    return claimOpen ? lastClaim() : Optional.empty();
  }

  /** Returns whether this claim is still the open one. */
  public boolean isOpen(Claim claim) {
    return claimOpen && claim.attempt == claims.size();
  }

  /** Returns how the latest attempt that allowed another ended. */
  public Optional<Ending> lastEnding() {
    return Optional.ofNullable(lastEnding);
  }

  public boolean cancelRequested() {
    return cancelRequested;
  }

  /**
   * Returns whether its launch promised that every shipped file is executable, as format 1's did.
   */
  public boolean shipsOnlyExecutables() {
    return format == 1;
  }

  /** Returns the start timeout, for as long as it can still end the run. */
  public Optional<Duration> pendingStartTimeout() {
    return spec.startTimeout().filter(limit -> claims.isEmpty() && !finished());
  }

  /** Returns whether a submission needs values that the record does not hold. */
  public boolean hasSecrets() {
    return !secretNames().isEmpty();
  }

  /** Returns the names of all the values that the record does not hold. */
  public List<String> secretNames() {
    List<String> names = new ArrayList<>(secrets);
    names.addAll(secretVariables);
    names.addAll(secretSettings);
    if (keytab) {
      names.add("its keytab");
    }
    return names;
  }

  /** Returns whether a caller's spec has all the secrets that a submission of this run needs. */
  public boolean secretsAreIn(AppSpec given) {
    return given.secrets().keySet().containsAll(secrets)
        && given.environment().keySet().containsAll(secretVariables)
        && given.settings().keySet().containsAll(secretSettings)
        && (!keytab || given.keytab().isPresent());
  }

  int entries() {
    return entries;
  }

  int failedSubmissions() {
    return failedSubmissions;
  }

  int failures() {
    return failures;
  }

  int losses() {
    return losses;
  }

  /** Returns whether an earlier attempt ended without being known to have stopped. */
  boolean strayAttempt() {
    return strayAttempt;
  }
}
