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
import io.yarnapp.core.entry.Inheritance;
import io.yarnapp.core.entry.LaunchEntry;
import io.yarnapp.core.entry.OutcomeEntry;
import io.yarnapp.core.entry.OutputState;
import io.yarnapp.core.entry.ResubmissionEntry;
import io.yarnapp.core.entry.SecretNames;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.entry.StoredEntry;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.entry.Tally;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.internal.ValueStyle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/**
 * A run's state: a pure function of its journal's entries. Each of a run's instances has such a
 * record too. The claims of a run that has instances are its masters': one for all of an array, and
 * one for each attempt of a group.
 */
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

  /** Returns why a run's instances are being stopped, unless a caller has cancelled it. */
  public abstract Optional<Ending> reasonToStop();

  abstract Optional<StoredOutcome> storedOutcome();

  /** Returns the number of the instance whose record this is; nothing for a whole run's. */
  public abstract OptionalInt instance();

  /**
   * For an instance of a group: returns the group's attempt when this record was opened. It takes
   * no later one.
   */
  @Value.Default
  int groupAttempt() {
    return 0;
  }

  /** Returns the addresses of that attempt. */
  public abstract List<String> peers();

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

  /** Returns the record of one of this run's instances before its first entry. */
  final RunRecord blankInstance(int number) {
    return ImmutableRunRecord.builder()
        .id(RunIds.ofInstance(inheritance().runOf(number).orElse(id()), number))
        .instance(number)
        .groupAttempt(claims().size())
        .peers(lastClaim().map(claim -> claim.entry.peers()).orElse(Collections.emptyList()))
        .format(format())
        .launchedAt(inheritance().runOf(number).map(RunIds::timeOf).orElse(launchedAt()))
        .launch(launch())
        .entries(0)
        .submission(submission())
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
      ClaimEntry claim = (ClaimEntry) entry;
      if (!isArray() || claims().isEmpty()) {
        next.addClaims(
            new Claim(
                entries(),
                claims().size() + 1,
                claim,
                stored.time,
                claim.application().orElse(submission().application)));
      }
      next.submissionClaimed(true).failedSubmissions(0);
    } else if (entry instanceof AttemptEndEntry) {
      next.endings(endingsWith(((AttemptEndEntry) entry).ending)).cancelRequested(false);
    } else if (entry instanceof OutcomeEntry) {
      OutcomeEntry last = (OutcomeEntry) entry;
      List<Ending> all = endingsWith(last.ending);
      Optional<Tally> tally =
          hasInstances() ? Optional.of(tallyAfter(all).closed()) : Optional.empty();
      int starts =
          tally
              .map(Tally::starts)
              .orElse((int) claims().stream().filter(claim -> !claim.isFence()).count());
      next.endings(all)
          .storedOutcome(new StoredOutcome(last, stored.time, starts, outputOf(all), tally));
    } else if (entry instanceof CancelEntry) {
      next.cancelRequested(true).reasonToStop(((CancelEntry) entry).reason);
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

  private Tally tallyAfter(List<Ending> endings) {
    return lastOf(endings).flatMap(Ending::tally).orElseGet(this::initialTally);
  }

  public final Tally initialTally() {
    return Tally.initial(spec().instances(), inheritance());
  }

  /** Returns how the instances stand, if the journal says so. While they run it does not. */
  public final Optional<Tally> settledTally() {
    return finished()
        ? storedOutcome().flatMap(outcome -> outcome.tally)
        : Optional.of(tallyAfter(endings()))
            .filter(last -> !openClaim().isPresent() && !claims().isEmpty());
  }

  /** Returns whether this is the record of a whole run whose program runs in instances. */
  public final boolean hasInstances() {
    return spec().hasInstances() && !instance().isPresent();
  }

  /** As {@link #hasInstances}, for instances that start apart. */
  public final boolean isArray() {
    return hasInstances() && !spec().together();
  }

  /**
   * Returns whether this is the record of an instance of a group, which alone decides on further
   * attempts.
   */
  public final boolean isMember() {
    return instance().isPresent() && spec().together();
  }

  /** Returns whether no supervisor has anything left to do for this record. */
  public final boolean isOver() {
    return finished() || (isMember() && endings().size() >= groupAttempt());
  }

  /** Returns the id under which clients know the run. */
  public final String runId() {
    return RunIds.runIn(id());
  }

  public final Inheritance inheritance() {
    return launch().inheritance();
  }

  /** Returns the instances that a rerun need not repeat. */
  public final Inheritance legacy() {
    return isArray() && finished()
        ? inheritance().passedOnBy(id(), settledTally().get())
        : Inheritance.NONE;
  }

  /** Returns how many workers the run's instances can keep busy. */
  public final int workers() {
    return Math.min(
        spec().parallelism(), spec().instances() - inheritance().instances().cardinality());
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
    return spec()
        .startTimeout()
        .filter(limit -> claims().isEmpty() && !finished() && !instance().isPresent());
  }
}
