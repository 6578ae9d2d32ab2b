package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.core.entry.AttemptEndEntry;
import io.yarnapp.core.entry.CancelEntry;
import io.yarnapp.core.entry.ClaimEntry;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.Entry;
import io.yarnapp.core.entry.LaunchEntry;
import io.yarnapp.core.entry.OutcomeEntry;
import io.yarnapp.core.entry.OutputState;
import io.yarnapp.core.entry.ResubmissionEntry;
import io.yarnapp.core.entry.SecretNames;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.entry.StoredEntry;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.internal.ValueStyle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A run's state: a pure function of its journal's entries. */
@Value.Immutable
@ValueStyle
public abstract class RunRecord implements Workload {
  @Override
  public abstract String id();

  /**
   * Returns the format of the first entry, and so of all: an older supervisor may be reading them.
   */
  abstract int format();

  public abstract long launchedAt();

  abstract LaunchEntry launch();

  abstract int entries();

  @Override
  public abstract Submission submission();

  /** Returns whether the latest submission has claimed an attempt. */
  public abstract boolean submissionClaimed();

  abstract int failedSubmissions();

  public abstract List<Claim> claims();

  /** Returns the ending of each claim that is closed. */
  public abstract List<Ending> endings();

  /** Returns when each of the {@link #endings} was stored. */
  public abstract List<Long> endTimes();

  public abstract boolean cancelRequested();

  abstract Optional<StoredOutcome> storedOutcome();

  static RunRecord of(String id, StoredEntry first) {
    LaunchEntry launch = (LaunchEntry) first.entry;
    return ImmutableRunRecord.builder()
        .id(id)
        .format(first.format)
        .launchedAt(first.time)
        .launch(launch)
        .entries(1)
        .submission(launch.submission())
        .submissionClaimed(false)
        .failedSubmissions(0)
        .cancelRequested(false)
        .build();
  }

  /** Returns the state after one more entry. */
  final RunRecord then(StoredEntry stored) {
    Entry entry = stored.entry;
    ImmutableRunRecord.Builder next =
        ImmutableRunRecord.builder().from(this).entries(entries() + 1);
    if (entry instanceof ResubmissionEntry) {
      ResubmissionEntry again = (ResubmissionEntry) entry;
      next.submission(again.submission)
          .submissionClaimed(false)
          .failedSubmissions(again.failedSubmissions);
    } else if (entry instanceof ClaimEntry) {
      next.addClaims(
              new Claim(
                  entries(),
                  claims().size() + 1,
                  (ClaimEntry) entry,
                  stored.time,
                  submission().application))
          .submissionClaimed(true)
          .failedSubmissions(0);
    } else if (entry instanceof AttemptEndEntry) {
      next.endings(endingsWith(((AttemptEndEntry) entry).ending));
    } else if (entry instanceof OutcomeEntry) {
      OutcomeEntry last = (OutcomeEntry) entry;
      List<Ending> all = endingsWith(last.ending);
      next.endings(all)
          .storedOutcome(new StoredOutcome(last, stored.time, claims().size(), outputOf(all)));
    } else if (entry instanceof CancelEntry) {
      next.cancelRequested(true);
    }
    if (openClaim().isPresent()
        && (entry instanceof AttemptEndEntry || entry instanceof OutcomeEntry)) {
      next.addEndTimes(stored.time);
    }
    return next.build();
  }

  /** Returns the state that a claim would lead to. */
  public final RunRecord ifClaimed(ClaimEntry claim) {
    return then(new StoredEntry(format(), 0, claim));
  }

  private List<Ending> endingsWith(Ending ending) {
    List<Ending> all = new ArrayList<>(endings());
    if (openClaim().isPresent()) {
      all.add(ending);
    }
    return all;
  }

  /** What a lost attempt had yet to store does not count once another has done its work again. */
  private OutputState outputOf(List<Ending> endings) {
    OutputState all = hasLostEarlierOutput() ? OutputState.LOST : OutputState.COMPLETE;
    for (int i = 0; i < endings.size(); i++) {
      OutputState one = endings.get(i).output();
      all = one == OutputState.UNFINISHED && i + 1 < endings.size() ? all : all.worseOf(one);
    }
    return all;
  }

  /** Returns whether an attempt has gone ahead although what the one before had stored was gone. */
  public final boolean hasLostEarlierOutput() {
    return claims().stream().anyMatch(claim -> !claim.entry.lostOutputs().isEmpty());
  }

  /** Returns the same run, with an outcome that says that a stored stream is too short. */
  final RunRecord withOutputLost() {
    return ImmutableRunRecord.copyOf(this)
        .withStoredOutcome(storedOutcome().map(StoredOutcome::withOutputLost));
  }

  @Override
  public final String folder() {
    return RunIds.folder(id());
  }

  @Override
  public final AppSpec spec() {
    return launch().spec();
  }

  @Override
  public final List<ShippedFile> shippedFiles() {
    return launch().shippedFiles();
  }

  @Override
  public final SecretNames secretNames() {
    return launch().secretNames();
  }

  /** Returns how many milliseconds the heartbeat must stand still before a client believes it. */
  public final long silence() {
    return launch().silence();
  }

  public final RunState state() {
    return outcome()
        .map(Outcome::state)
        .orElse(claims().isEmpty() ? RunState.PENDING : RunState.RUNNING);
  }

  public final Optional<Outcome> outcome() {
    return storedOutcome().map(Outcome.class::cast);
  }

  public final boolean finished() {
    return storedOutcome().isPresent();
  }

  /** Returns whether the run ended because the cluster turned it down. */
  public final boolean refused() {
    return storedOutcome().filter(outcome -> outcome.entry.ending.refused()).isPresent();
  }

  /** Returns whether the run has ended without its last attempt being known to have stopped. */
  public final boolean lastAttemptMayBeAlive() {
    return storedOutcome().filter(outcome -> !outcome.entry.lastAttemptStopped).isPresent();
  }

  /** Returns whether this one attempt's program is known not to be running. */
  public final boolean isKnownToHaveStopped(Claim claim) {
    if (finished() && claim.attempt == claims().size()) {
      return !lastAttemptMayBeAlive();
    }
    return !isOpen(claim) && endings().get(claim.attempt - 1).stopped();
  }

  public final Optional<Claim> lastClaim() {
    return lastOf(claims());
  }

  /** Returns the claim whose end is not stored yet. */
  public final Optional<Claim> openClaim() {
    return claims().size() > endings().size() ? lastClaim() : Optional.empty();
  }

  /** Returns whether this claim is still the open one. */
  public final boolean isOpen(Claim claim) {
    return claim.attempt == claims().size() && claim.attempt > endings().size();
  }

  /** Returns how the latest attempt that is over ended. */
  public final Optional<Ending> lastEnding() {
    return lastOf(endings());
  }

  private static <T> Optional<T> lastOf(List<T> all) {
    return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
  }

  final long attemptsThatEnded(RunState state) {
    return endings().stream().filter(ending -> ending.state() == state).count();
  }

  /** Returns how many bytes an attempt's stored stream is known to have had. */
  public final long outputBytes(Claim claim, Channel channel) {
    return claim.attempt < claims().size()
        ? claims().get(claim.attempt).outputStart(channel) - claim.outputStart(channel)
        : closedOutputBytes(claim, channel);
  }

  /** As {@link #outputBytes}, but 0 unless the file was closed, and so is listed at its length. */
  final long closedOutputBytes(Claim claim, Channel channel) {
    return claim.attempt <= endings().size()
        ? endings().get(claim.attempt - 1).outputBytes().getOrDefault(channel, 0L)
        : 0;
  }

  /**
   * Returns whether its launch promised that every shipped file is executable, as format 1's did.
   */
  public final boolean shipsOnlyExecutables() {
    return format() == 1 || launch().onlyExecutables();
  }

  /** Returns the start timeout, for as long as it can still end the run. */
  public final Optional<Duration> pendingStartTimeout() {
    return spec().startTimeout().filter(limit -> claims().isEmpty() && !finished());
  }
}
