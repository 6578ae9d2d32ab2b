package io.yarnapp.core.pool;

import static java.util.Objects.requireNonNull;

import io.yarnapp.RunState;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.record.InstanceJournals;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Turns what a worker is given into a record and its secrets. */
final class Assignments {
  private final Store store;
  private final PoolQueue queue;
  private final WorkerSession session;
  private final Ticker ticker;

  /** Null in a run's own application. */
  private final @Nullable PoolDefinition pool;

  private final SecretSeal.Opener opener;

  /** The run of the last instance. */
  private @Nullable Journal whole;

  Assignments(
      Store store,
      PoolQueue queue,
      WorkerSession session,
      @Nullable PoolDefinition pool,
      @Nullable Journal whole,
      Ticker ticker) {
    this.store = store;
    this.queue = queue;
    this.session = session;
    this.pool = pool;
    this.whole = whole;
    this.ticker = ticker;
    opener =
        new SecretSeal.Opener(session.secrets().secrets.getOrDefault(SecretSeal.PRIVATE_KEY, ""));
  }

  /**
   * Takes over a run that waits for a dead predecessor. One that does not fit is left to its
   * clients.
   */
  static Optional<Journal> openInPool(Store store, String id, PoolDefinition pool, Ticker ticker)
      throws IOException {
    Optional<Journal> journal = Journal.open(store, id, ticker);
    RunRecord run = journal.map(Journal::known).orElse(null);
    if (run != null
        && pool.predecessors.contains(run.submission().application)
        && run.secretNames().all().isEmpty()
        && !PoolFit.obstacle(run.spec(), pool.spec()).isPresent()) {
      journal
          .get()
          .update(now ->
              JournalRules.resubmit(
                  now,
                  run.submission().application,
                  false,
                  pool.submission().forPooledRun(run.submission().hint)));
    }
    return journal;
  }

  /** Returns nothing if there is nothing to start. */
  Optional<Journal> open(String offer) throws IOException {
    String id = RunIds.runIn(offer);
    OptionalInt instance = RunIds.instanceIn(offer);
    if (!instance.isPresent()) {
      whole = null;
      return openInPool(store, id, requireNonNull(pool), ticker);
    }
    if (whole == null || !whole.known().id().equals(id)) {
      whole = Journal.open(store, id, ticker).orElse(null);
    }
    return whole == null
        ? Optional.empty()
        : InstanceJournals.enter(store, whole, instance.getAsInt(), session.application(), ticker);
  }

  /** Returns nothing if they cannot be had. */
  Optional<SecretValues> secretsOf(Journal journal) throws IOException {
    RunRecord run = journal.known();
    if (pool == null || run.secretNames().all().isEmpty()) {
      return Optional.of(pool == null ? session.secrets() : SecretValues.NONE);
    }
    Optional<byte[]> sealed = queue.sealed(run, session.container());
    try {
      return sealed.isPresent()
          ? Optional.of(opener.open(run.runId(), sealed.get()))
          : Optional.empty();
    } catch (Refusal | IllegalArgumentException e) {
      Ending ending = Ending.of(RunState.FAILED, "Cannot start the program: " + Texts.cause(e));
      journal.update(now -> JournalRules.giveUp(now, session.application(), ending));
      return Optional.empty();
    }
  }
}
