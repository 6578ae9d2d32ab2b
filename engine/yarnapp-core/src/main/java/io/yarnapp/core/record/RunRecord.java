package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.core.Fields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's state: a pure function of its journal's entries. Never changes once it is shared. */
public final class RunRecord {
  static final int FORMAT = 1;

  public final String id;
  public final AppSpec spec;
  public final List<Shipment> shipments;
  public final long launchedAt;

  /** How many milliseconds the heartbeat must stand still before a client believes it. */
  public final long silence;

  /** The names of the spec's secrets. */
  public final List<String> secrets;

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
  private boolean cancelRequested;
  private @Nullable StoredOutcome outcome;

  RunRecord(String id, Fields first) {
    this.id = id;
    spec = SpecFields.read(first);
    shipments = Shipment.read(first, "shipment");
    launchedAt = first.number("time");
    silence = first.number("silence");
    secrets = Collections.unmodifiableList(first.list("secret"));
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
    keytab = from.keytab;
    entries = from.entries + 1;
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
        next.claimOpen = false;
        next.failures += next.lastEnding.state() == RunState.FAILED ? 1 : 0;
        next.losses += next.lastEnding.state() == RunState.LOST ? 1 : 0;
        next.strayAttempt |= !entry.flag("stopped");
        break;
      case "cancel":
        next.cancelRequested = true;
        break;
      case "outcome":
        next.outcome = new StoredOutcome(entry, claims.size());
        next.claimOpen = false;
        break;
      default:
        throw new IllegalArgumentException("the entry type " + entry.text("type") + " is unknown");
    }
    return next;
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

  /** Returns whether the start timeout has passed with no start. */
  public boolean startOverdue(long now) {
    return claims.isEmpty()
        && spec.startTimeout().filter(limit -> now > launchedAt + limit.toMillis()).isPresent();
  }

  /** Returns whether a submission needs what the record does not hold: secrets or a keytab. */
  public boolean hasSecrets() {
    return keytab || !secrets.isEmpty();
  }

  /** Returns whether a caller's spec has all the secrets that a submission of this run needs. */
  public boolean secretsAreIn(AppSpec given) {
    return given.secrets().keySet().containsAll(secrets) && (!keytab || given.keytab().isPresent());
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
