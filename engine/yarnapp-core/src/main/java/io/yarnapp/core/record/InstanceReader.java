package io.yarnapp.core.record;

import io.yarnapp.RunState;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.StoredEntry;
import io.yarnapp.core.entry.Tally;
import io.yarnapp.core.store.ReadableStore;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads what a run keeps of its instances: a journal for each that has begun, and their tally. */
public class InstanceReader {
  private final ReadableStore store;
  final RunRecord whole;

  InstanceReader(ReadableStore store, RunRecord whole) {
    this.store = store;
    this.whole = whole;
  }

  /**
   * Returns how they stand, in one read however many there are. While they run, it is as their
   * master last saved it.
   */
  public final Tally tally() throws IOException {
    Optional<Tally> settled = whole.settledTally();
    return settled.isPresent()
        ? settled.get()
        : Tally.read(store, tallyPath()).orElseGet(whole::initialTally);
  }

  /** Returns those that have a folder in this run, which precedes any claim. */
  public final BitSet begun() throws IOException {
    BitSet numbers = new BitSet();
    store.list(RunIds.instancesFolder(whole.id())).stream()
        .filter(item -> item.name.matches("\\d{1,5}"))
        .forEach(item -> numbers.set(Integer.parseInt(item.name)));
    return numbers.get(0, whole.spec().instances());
  }

  /** Returns those that have a record, in this run or in one that it inherits from. */
  public final BitSet recorded() throws IOException {
    BitSet numbers = begun();
    numbers.or(whole.inheritance().instances());
    return numbers;
  }

  /**
   * Opens one for a caller. Once the run has ended, it has too. A run that has asked for none is
   * its own one instance.
   */
  public final JournalReader open(int number) throws IOException {
    check(number);
    if (!whole.hasInstances()) {
      return new JournalReader(store, whole);
    }
    RunRecord instance = load(number);
    if (instance.claims().isEmpty()
        && whole.settledTally().orElseGet(whole::initialTally).state(number)
            == RunState.SUCCEEDED) {
      throw JournalReader.removed(store, instance.id());
    }
    return new JournalReader(
        store,
        whole
            .outcome()
            .map(outcome -> concluded(instance, outcome.endedAt().toEpochMilli()))
            .orElse(instance));
  }

  /** Refuses a number that is no instance's. */
  public final void check(int number) {
    if (number < 0 || number >= whole.spec().instances()) {
      throw new Refusal(
          String.format(
              "The run %s has no instance %s; it has %s, counted from 0",
              whole.id(), number, whole.spec().instances()));
    }
  }

  final RunRecord load(int number) throws IOException {
    RunRecord blank = whole.blankInstance(number);
    return JournalReader.load(store, blank.id(), blank, false).orElse(blank);
  }

  /**
   * Gives an instance that will not start any more the outcome which its journal lacks: a group's
   * store none, nor do those that never began.
   */
  static RunRecord concluded(RunRecord instance, long now) {
    if (instance.finished()) {
      return instance;
    }
    List<Long> ends = instance.endTimes();
    Ending last =
        instance
            .lastEnding()
            .orElse(Ending.of(RunState.CANCELLED, "The run ended before this instance started"));
    return instance.then(
        new StoredEntry(
            instance.format(),
            ends.isEmpty() ? now : ends.get(ends.size() - 1),
            JournalRules.outcome(instance, last)));
  }

  /**
   * Returns the host of an attempt of the run, which has ended, that may still be alive. A node
   * that was cut off may have left word since.
   */
  public final Optional<String> hostOfStray() throws IOException {
    for (int number : whole.hasInstances() ? tally().unstopped() : Collections.singleton(0)) {
      JournalReader instance = open(number);
      Claim last = instance.known().lastClaim().orElse(null);
      if (last != null
          && instance.known().lastAttemptMayBeAlive()
          && !instance.files(last).markedStopped()) {
        return Optional.of(last.entry.host());
      }
    }
    return Optional.empty();
  }

  final String tallyPath() {
    return whole.folder()
        + "/"
        + AttemptReader.fileName("tally", Math.max(1, whole.claims().size()));
  }
}
