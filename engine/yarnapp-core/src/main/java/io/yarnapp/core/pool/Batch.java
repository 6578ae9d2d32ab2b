package io.yarnapp.core.pool;

import io.yarnapp.RunState;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.entry.ClaimEntry;
import io.yarnapp.core.entry.ImmutableClaimEntry;
import io.yarnapp.core.entry.Tally;
import io.yarnapp.core.instances.InstanceLedger;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunIds;
import java.io.IOException;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A run with instances, as a master sees it. For the master's thread alone. */
abstract class Batch {
  /** How often it reads the run's journal and saves the tally, at most. */
  private static final long RECORD_MILLIS = 250;

  final MasterParts parts;
  final Journal journal;

  /** Tells this master's claims from those of others. */
  final String nonce = Hashes.nonce();

  /**
   * The instances that workers have been given, and that have not been looked at since they let go.
   */
  final Set<Integer> out = new TreeSet<>();

  private @Nullable InstanceLedger ledger;
  private long recordDue = Long.MIN_VALUE;

  Batch(MasterParts parts, Journal journal) {
    this.parts = parts;
    this.journal = journal;
  }

  /** Gives instances to those of the idle workers that it takes from the list. */
  abstract void handOut(Deque<Crew.Worker> idle) throws IOException;

  /** Returns whether what has become of some instances calls for stopping the rest. */
  boolean isBroken(InstanceLedger counted) throws IOException {
    return false;
  }

  /** Returns how many workers it can keep busy, with those that it has. */
  abstract int workersWanted();

  /** Returns why nothing starts, for a start timeout's message. */
  String obstacle() {
    return "the queue gave it no container";
  }

  /** Returns whether the master should give its own container back. */
  boolean makesRoom() {
    return false;
  }

  final void step(Deque<Crew.Worker> idle) throws IOException {
    boolean due = parts.ticker.elapsed() >= recordDue;
    if (due) {
      journal.read();
      journal.expireIfOverdue(obstacle());
    }
    out.addAll(assigned());
    // Workers need not wait while the journals of the instances that they have ended are read.
    if (!isDone() && !journal.known().cancelRequested()) {
      handOut(idle);
    }
    if (!isDone() && journal.known().openClaim().isPresent()) {
      follow(ledger(), due);
    }
    if (journal.known().finished()) {
      parts.hints.send(journal.known().submission().hint, journal.known().id());
    }
    recordDue = due ? parts.ticker.elapsed() + RECORD_MILLIS : recordDue;
  }

  private void follow(InstanceLedger counted, boolean due) throws IOException {
    Set<Integer> returned = new TreeSet<>(out);
    returned.removeAll(assigned());
    for (int number : returned) {
      if (!counted.look(number).isFinal()) {
        // Its worker may know of a cancellation.
        journal.read();
      }
    }
    boolean stopping = isBroken(counted);
    out.removeAll(returned);
    if (stopping || journal.known().cancelRequested()) {
      // The rescuer settles the attempts of lost workers that still have their offers.
      Set<String> held = parts.host.held();
      counted.stop(claim ->
          held.contains(claim.entry.container()) || parts.lost.contains(claim.entry.container())
              ? Optional.empty()
              : Optional.of(() -> parts.host.exitOf(claim.entry.container())));
      parts.crew.alert(journal.known().id());
    } else if (!returned.isEmpty() || out.isEmpty()) {
      counted.concludeIfAllOver();
    }
    if (due && journal.known().isOpen(counted.claim)) {
      for (int number : out) {
        if (counted.tally().state(number) == RunState.PENDING) {
          counted.look(number);
        }
      }
      counted.save();
    }
  }

  /** Returns the ledger of the run's latest claim. */
  final InstanceLedger ledger() throws IOException {
    InstanceLedger known = ledger;
    if (known == null || known.claim.attempt != journal.known().claims().size()) {
      known = new InstanceLedger(parts.store, journal, parts.ticker, parts.host::stopChildren);
      known.catchUp();
      ledger = known;
    }
    return known;
  }

  final Optional<Tally> tally() {
    return Optional.ofNullable(ledger).map(InstanceLedger::tally);
  }

  /** Returns the instances that workers have, lost ones too. */
  final Set<Integer> assigned() {
    return parts.assigned.stream()
        .filter(
            offer -> Offers.isInstance(offer) && RunIds.runIn(offer).equals(journal.known().id()))
        .map(offer -> RunIds.instanceIn(offer).getAsInt())
        .collect(Collectors.toSet());
  }

  final String offerOf(int number) {
    return RunIds.ofInstance(journal.known().id(), number);
  }

  final void assign(int number, Crew.Worker worker) throws IOException {
    parts.assign(offerOf(number), worker);
    out.add(number);
  }

  /** Claims the run for this application, unless another writer is first. */
  final void claim(String container, String host, List<String> peers) throws IOException {
    int seen = journal.known().claims().size();
    ClaimEntry claim =
        ImmutableClaimEntry.builder()
            .supervisor(nonce)
            .container(container)
            .host(host)
            .peers(peers)
            .build();
    journal.update(now -> JournalRules.claim(now, parts.application, seen, claim));
  }

  /** Returns whether the run has ended, or has gone to another application. */
  final boolean isDone() {
    return journal.known().finished()
        || !journal.known().submission().application.equals(parts.application);
  }

  final int demand() {
    return isDone() ? 0 : journal.known().cancelRequested() ? assigned().size() : workersWanted();
  }

  final double progress() {
    return tally().map(Tally::shareEnded).orElse(0.0);
  }
}
