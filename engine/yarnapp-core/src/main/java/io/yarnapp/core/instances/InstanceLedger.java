package io.yarnapp.core.instances;

import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.OutputState;
import io.yarnapp.core.entry.Tally;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.loss.LossJudge;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.InstanceJournals;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Keeps count of a run's instances during one claim of the run, stops them when that is due, and
 * stores what they add up to. Masters do this, and clients do when no master will. Any number may
 * at once, since only the instances' journals decide. For one thread at a time.
 */
public final class InstanceLedger {
  public final Claim claim;
  private final Journal whole;
  private final InstanceJournals journals;
  private final Function<Journal, LossJudge> judges;

  /** The instances that have been looked at and are not over. */
  private final Map<Integer, Watched> open = new TreeMap<>();

  private Tally tally;
  private Tally saved;
  private boolean allFound;

  /** Whether an instance of a group cannot be started at all. */
  private boolean hopeless;

  /**
   * Takes a run whose claim is open, and the way to stop what a program has started on the
   * platform.
   */
  public InstanceLedger(
      Store store, Journal whole, Ticker ticker, BiConsumer<RunRecord, Claim> stopChildren)
      throws IOException {
    RunRecord run = whole.known();
    this.whole = whole;
    claim = run.lastClaim().get();
    journals = new InstanceJournals(store, run, ticker);
    judges = journal -> new LossJudge(journal, ticker, stopChildren);
    tally = run.isArray() ? journals.tally() : run.initialTally();
    saved = tally;
  }

  public Tally tally() {
    return tally;
  }

  /** Reads the instances that have begun and that the tally does not know to be over. */
  public void catchUp() throws IOException {
    BitSet begun = journals.begun();
    for (int number : begun.stream().toArray()) {
      look(number);
    }
    open.keySet().removeIf(number -> !begun.get(number));
  }

  /** Reads what is new of one instance, and returns its state. */
  public RunState look(int number) throws IOException {
    if (tally.state(number).isFinal()) {
      return tally.state(number);
    }
    try {
      Watched known = open.get(number);
      if (known == null) {
        known = new Watched(journals.journal(number));
        open.put(number, known);
      } else {
        known.journal.read();
      }
      note(number, known.journal.known());
    } catch (UnreadableRecord e) {
      Log.warn("An instance counts as lost", e);
      open.remove(number);
      tally =
          tally.withState(number, RunState.LOST).withStopped(false).withOutput(OutputState.LOST);
      hopeless = true;
    }
    return tally.state(number);
  }

  private void note(int number, RunRecord instance) {
    if (instance.isOver()) {
      open.remove(number);
      tally = journals.count(tally, instance);
      hopeless |= instance.finished();
    } else if (instance.isMember()
        ? instance.openClaim().isPresent()
        : !instance.claims().isEmpty()) {
      tally = tally.withState(number, RunState.RUNNING);
    }
  }

  /** Lets clients see the tally, if it has changed. */
  public void save() throws IOException {
    if (!tally.equals(saved)) {
      journals.save(tally);
      saved = tally;
    }
  }

  /** Ends the run's claim if every instance is over. */
  public void concludeIfAllOver() throws IOException {
    if (tally.instancesThat(state -> !state.isFinal()).isEmpty()) {
      conclude();
    }
  }

  /**
   * Stops the instances, and ends the run's claim once all are over. It never waits, so call it
   * until then. An array's journal must say that it is being stopped.
   *
   * @param exits gives the way to learn why a claim's container went away, unless that is still
   *     there
   */
  public void stop(Function<Claim, Optional<Supplier<ContainerExit>>> exits) throws IOException {
    if (!allFound && whole.known().isArray()) {
      catchUp();
    } else if (!allFound) {
      for (int number = 0; number < whole.known().spec().instances(); number++) {
        look(number);
      }
    }
    allFound = true;
    for (Map.Entry<Integer, Watched> instance : new TreeMap<>(open).entrySet()) {
      if (!look(instance.getKey()).isFinal()) {
        stop(instance.getValue(), exits);
        note(instance.getKey(), instance.getValue().journal.known());
      }
    }
    if (open.isEmpty()) {
      conclude();
    }
  }

  private void stop(Watched instance, Function<Claim, Optional<Supplier<ContainerExit>>> exits)
      throws IOException {
    Journal journal = instance.journal;
    Ending reason = whole.known().reasonToStop().orElse(null);
    if (journal.known().isMember()) {
      journals.stopMember(journal);
    } else {
      // That the run cannot go on is no reason to cut a program short, or to call a lost one
      // cancelled.
      journal.update(now ->
          reason == null || now.claims().isEmpty()
              ? JournalRules.cancel(now)
              : JournalRules.giveUp(now, now.submission().application, reason));
    }
    Claim running = journal.known().isOver() ? null : journal.known().openClaim().orElse(null);
    Supplier<ContainerExit> exit = running == null ? null : exits.apply(running).orElse(null);
    if (running != null && exit != null) {
      instance.judge.settleIfSilent(running, exit);
    }
  }

  private void conclude() throws IOException {
    OptionalInt cause = RunEndings.causeIn(whole.known(), tally);
    Optional<Ending> ofCause = cause.isPresent() ? endingOf(cause.getAsInt()) : Optional.empty();
    whole.update(now -> {
      Ending ending = RunEndings.of(now, tally, ofCause);
      return now.isArray() || hopeless || now.cancelRequested()
          ? JournalRules.conclude(now, claim, ending)
          : JournalRules.end(now, claim, ending);
    });
  }

  private Optional<Ending> endingOf(int number) throws IOException {
    try {
      return Optional.of(journals.endingOf(number));
    } catch (UnreadableRecord e) {
      return Optional.of(Ending.of(RunState.LOST, Texts.cause(e)));
    }
  }

  private final class Watched {
    final Journal journal;
    final LossJudge judge;

    Watched(Journal journal) {
      this.journal = journal;
      this.judge = judges.apply(journal);
    }
  }
}
