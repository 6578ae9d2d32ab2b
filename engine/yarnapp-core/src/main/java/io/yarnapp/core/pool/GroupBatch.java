package io.yarnapp.core.pool;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.yarnapp.RunState;
import io.yarnapp.core.UnchangedTimer;
import io.yarnapp.core.instances.InstanceLedger;
import io.yarnapp.core.record.InstanceJournals;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Instances that start together: each attempt is one claim of the run, which names every instance's
 * address.
 */
final class GroupBatch extends Batch {
  private final int size;
  private final Gathering gathering;
  private final UnchangedTimer sinceLastAttempt;

  /**
   * The workers of this master's latest claim that have yet to be given their instances, by number.
   */
  private final SortedMap<Integer, Crew.Worker> seats = new TreeMap<>();

  private int brokenAttempt;
  private String told = "";

  GroupBatch(MasterParts parts, Journal journal) {
    super(parts, journal);
    size = journal.known().spec().instances();
    gathering =
        new Gathering(
            parts.host.master(),
            new Random((parts.application + parts.host.master()).hashCode()),
            parts.ticker);
    sinceLastAttempt = new UnchangedTimer(parts.ticker);
  }

  @Override
  void handOut(Deque<Crew.Worker> idle) throws IOException {
    if (!journal.known().openClaim().isPresent()) {
      out.clear();
      gather(idle.stream().filter(worker -> worker.label != null).limit(size).collect(toList()));
    }
    while (hasOwnClaim() && !seats.isEmpty()) {
      int number = seats.firstKey();
      Crew.Worker worker = requireNonNull(seats.get(number));
      if (idle.remove(worker)) {
        assign(number, worker);
      }
      out.add(number);
      seats.remove(number);
    }
  }

  private void gather(List<Crew.Worker> ready) throws IOException {
    RunRecord run = journal.known();
    gathering.holds(parts.host.held().size(), size);
    boolean rested =
        sinceLastAttempt.millis(run.claims().size()) >= JournalRules.backOffMillis(run);
    if (ready.size() == size && rested && assigned().isEmpty()) {
      List<String> peers =
          ready.stream().map(worker -> requireNonNull(worker.label)).collect(toList());
      IntStream.range(0, size).forEach(number -> seats.put(number, ready.get(number)));
      claim(ready.get(0).container, peers.get(0).replaceFirst(":\\d+$", ""), peers);
    } else if (run.claims().isEmpty() && !obstacle().equals(told)) {
      new InstanceJournals(parts.store, run, parts.ticker)
          .save(run.initialTally().withWaitingFor(obstacle()));
      told = obstacle();
    }
  }

  private boolean hasOwnClaim() {
    return journal
        .known()
        .openClaim()
        .filter(claim -> claim.entry.supervisor().equals(nonce))
        .isPresent();
  }

  @Override
  boolean isBroken(InstanceLedger counted) throws IOException {
    Set<String> held = parts.crew.offers();
    boolean broken = !hasOwnClaim();
    for (int number : out) {
      // The others are stopped as soon as a container has gone, and before its attempt is settled.
      broken |= !held.contains(offerOf(number)) && counted.look(number) != RunState.SUCCEEDED;
    }
    brokenAttempt = broken ? counted.claim.attempt : brokenAttempt;
    return brokenAttempt == counted.claim.attempt;
  }

  @Override
  int workersWanted() {
    return gathering.isStandingBack() ? 0 : size;
  }

  @Override
  String obstacle() {
    return gathering.isStandingBack()
        ? "the group could not get all "
            + size
            + " containers, and has given back those that it had; it asks again shortly"
        : "the group has "
            + parts.host.held().size()
            + " of the "
            + size
            + " containers that it needs";
  }

  @Override
  boolean makesRoom() {
    return gathering.makesRoom();
  }
}
