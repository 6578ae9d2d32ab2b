package io.yarnapp.core.record;

import io.yarnapp.RunState;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.ClaimEntry;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.ImmutableTally;
import io.yarnapp.core.entry.Tally;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Optional;

/**
 * Opens a run's instances for those who write to them.
 *
 * <p>A supervisor makes an instance's folder and then reads the run's journal. Whoever stops the
 * run writes to that journal and then lists the folders. So one of the two sees the other, and no
 * instance starts after the run has ended.
 */
public final class InstanceJournals extends InstanceReader {
  private final Store store;
  private final Ticker ticker;

  public InstanceJournals(Store store, RunRecord whole, Ticker ticker) {
    super(store, whole);
    this.store = store;
    this.ticker = ticker;
  }

  /** For a supervisor: opens an instance that its application may start now. */
  public static Optional<Journal> enter(
      Store store, Journal whole, int number, String application, Ticker ticker)
      throws IOException {
    String id = whole.known().id();
    store.makeFolder(RunIds.folder(RunIds.ofInstance(id, number)));
    RunRecord run = whole.read();
    checkNotCleaned(store, id);
    return run.openClaim().isPresent()
            && !run.cancelRequested()
            && run.submission().application.equals(application)
        ? Optional.of(new InstanceJournals(store, run, ticker).journal(number))
        : Optional.empty();
  }

  /**
   * A journal that has been removed reads as one with no news, and making a folder has brought the
   * run's own back.
   */
  private static void checkNotCleaned(Store store, String id) throws IOException {
    if (!store.stat(JournalReader.entryPath(id, 0)).isPresent()) {
      store.delete(RunIds.folder(id));
      throw JournalReader.removed(store, id);
    }
  }

  public Journal journal(int number) throws IOException {
    return new Journal(store, load(number), ticker);
  }

  /**
   * Has an instance of a group end its part in the group's attempt. One that has not claimed it
   * never will.
   */
  public void stopMember(Journal member) throws IOException {
    RunRecord run = member.known();
    if (run.entries() == 0) {
      store.makeFolder(run.folder());
      checkNotCleaned(store, whole.id());
    }
    if (!run.isOver() && !run.openClaim().isPresent()) {
      ClaimEntry fence =
          AttemptReader.nextClaim(member, run)
              .supervisor(Claim.NOBODY)
              .container("")
              .host("")
              .build();
      member.update(
          now -> JournalRules.claim(now, run.submission().application, run.claims().size(), fence));
    }
    Ending unstarted =
        Ending.of(RunState.CANCELLED, "The group was stopped before this instance started");
    member.update(now -> {
      Claim open = now.isOver() ? null : now.openClaim().orElse(null);
      return open == null
          ? null
          : open.isFence() ? JournalRules.end(now, open, unstarted) : JournalRules.cancel(now);
    });
  }

  /** Adds an instance that {@linkplain RunRecord#isOver is over} to a tally. */
  public Tally count(Tally tally, RunRecord instance) {
    int number = instance.instance().getAsInt();
    RunRecord ended = concluded(instance, ticker.now());
    StoredOutcome outcome = ended.storedOutcome().get();
    ImmutableTally.Builder next =
        ImmutableTally.builder()
            .from(tally.withState(number, outcome.state()))
            .starts(tally.starts() + outcome.attempts())
            .stopped(tally.stopped() && outcome.stopped())
            .output(tally.output().worseOf(outcome.output));
    if (ended.lastAttemptMayBeAlive()) {
      next.addUnstopped(number);
    }
    long endedAt = outcome.entry.ending.exitedAt().orElse(outcome.endedAt().toEpochMilli());
    if (outcome.succeeded()) {
      next.outputOfSuccesses(tally.outputOfSuccesses().worseOf(outcome.output));
    } else if (outcome.state() != RunState.CANCELLED && endedAt < tally.firstFailureAt()) {
      next.firstFailure(number).firstFailureAt(endedAt);
    }
    return next.build();
  }

  /** Returns how an instance that is over has ended. */
  public Ending endingOf(int number) throws IOException {
    return concluded(load(number), ticker.now()).storedOutcome().get().entry.ending;
  }

  public void save(Tally tally) throws IOException {
    store.replace(tallyPath(), tally.toFile(whole.format()));
  }
}
