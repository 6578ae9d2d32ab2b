package io.yarnapp.core.pool;

import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Retry;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Optional;

/** Supervises the runs that the master assigns to its container, one after another. */
public final class PoolWorker {
  /**
   * An idle worker polls once in this time for each worker of the pool, so that their number does
   * not count.
   */
  private static final long IDLE_POLL_MILLIS = 2500;

  /** Where hints do not arrive, it polls this often for a while after each run. */
  private static final long EAGER_POLL_MILLIS = 100;

  private static final long EAGER_MILLIS = 3000;

  private static final long MAX_IDLE_MILLIS = 3_600_000;

  private final Store store;
  private final PoolDefinition pool;
  private final PoolQueue queue;
  private final WorkerSession session;
  private final Hints hints;
  private final String masterHint;
  private final Wakeups wakeups;
  private final Ticker ticker;
  private final SecretSeal.Opener opener;

  public PoolWorker(
      Store store,
      PoolDefinition pool,
      WorkerSession session,
      Hints hints,
      String masterHint,
      Ticker ticker) {
    this.store = store;
    this.pool = pool;
    this.session = session;
    this.hints = hints;
    this.masterHint = masterHint;
    this.ticker = ticker;
    queue = new PoolFolder(store, pool.id()).queue;
    wakeups = new Wakeups(hints, ticker);
    opener =
        new SecretSeal.Opener(session.secrets().secrets.getOrDefault(SecretSeal.PRIVATE_KEY, ""));
  }

  /**
   * Returns when it is dismissed, is unfit for another run, or its container is lost. Waits out any
   * outage of the store.
   */
  public void run() throws InterruptedException {
    String container = session.container();
    patiently(() -> queue.enlist(container, hints.address()));
    hints.send(masterHint, Wakeups.TOPIC);
    boolean hintsArrive = false;
    for (long idleSince = ticker.elapsed(); ; ) {
      Roster roster = Retry.untilDone(ticker, "look for a run", again -> queue.roster());
      String offer = roster.assignments.get(container);
      // A worker whose NodeManager has died is not killed with its pool.
      if (!roster.hints.containsKey(container)
          || (offer == null
              && (session.hasLostItsFiles() || ticker.elapsed() - idleSince > MAX_IDLE_MILLIS))) {
        return;
      }
      if (offer == null) {
        boolean eager = !hintsArrive && ticker.elapsed() - idleSince < EAGER_MILLIS;
        hintsArrive |=
            wakeups.await(eager ? EAGER_POLL_MILLIS : IDLE_POLL_MILLIS * roster.hints.size());
      } else if (serve(offer)) {
        wakeups.foundWork();
        idleSince = ticker.elapsed();
      } else {
        return;
      }
    }
  }

  /** Returns whether it can take another. An offer that stays is the master's to rescue. */
  private boolean serve(String offer) throws InterruptedException {
    boolean allStopped = true;
    try {
      Journal journal =
          Retry.untilDone(ticker, "read the record of " + offer, again -> open(offer)).orElse(null);
      if (journal != null && !supervise(journal, offer)) {
        return false;
      }
      allStopped = journal == null || hasStoppedAll(journal.known());
    } catch (UnreadableRecord e) {
      Log.warn("Dropping a run", e);
    }
    boolean fit = session.tidy() && allStopped && !session.hasLostItsFiles();
    patiently(
        () -> {
          if (!fit) {
            queue.dismiss(session.container(), hints.address());
          }
          queue.finish(offer, session.container());
        });
    hints.send(masterHint, Wakeups.TOPIC);
    return fit;
  }

  /**
   * Takes over a run that waits for a dead predecessor. One that does not fit is left to its
   * clients.
   */
  private Optional<Journal> open(String offer) throws IOException {
    Optional<Journal> journal = Journal.open(store, PoolQueue.runOf(offer), ticker);
    RunRecord run = journal.map(Journal::known).orElse(null);
    if (run != null
        && pool.predecessors.contains(run.submission().application)
        && run.secretNames().all().isEmpty()
        && !PoolFit.obstacle(run.spec(), pool.spec()).isPresent()) {
      journal
          .get()
          .update(
              now ->
                  JournalRules.resubmit(
                      now,
                      run.submission().application,
                      false,
                      pool.submission().forPooledRun(run.submission().hint)));
    }
    return journal;
  }

  /** Returns false if the container is lost with the run still to do. */
  private boolean supervise(Journal journal, String offer) throws InterruptedException {
    Optional<SecretValues> secrets =
        isOurs(journal.known())
            ? Retry.untilDone(
                ticker, "read the secrets of " + offer, again -> secretsOf(journal, offer))
            : Optional.empty();
    journal.onChange(
        () -> {
          if (journal.known().finished()) {
            hints.send(journal.known().submission().hint, journal.known().id());
          }
        });
    // A supervisor leaves a run to a rival, whom the master may not know.
    while (secrets.isPresent() && isOurs(journal.known())) {
      session.supervise(journal, secrets.get());
      if (isOurs(journal.known()) && (session.hasLostItsFiles() || session.beingKilled())) {
        return false;
      }
    }
    return true;
  }

  private Optional<SecretValues> secretsOf(Journal journal, String offer) throws IOException {
    if (journal.known().secretNames().all().isEmpty()) {
      return Optional.of(SecretValues.NONE);
    }
    Optional<byte[]> sealed = queue.sealed(offer, session.container());
    try {
      return sealed.isPresent()
          ? Optional.of(opener.open(journal.known().id(), sealed.get()))
          : Optional.empty();
    } catch (Refusal | IllegalArgumentException e) {
      Ending ending = Ending.of(RunState.FAILED, "Cannot start the program: " + Texts.cause(e));
      journal.update(now -> JournalRules.giveUp(now, pool.id(), ending));
      return Optional.empty();
    }
  }

  private boolean isOurs(RunRecord run) {
    return !run.finished() && run.submission().application.equals(pool.id());
  }

  private boolean hasStoppedAll(RunRecord run) {
    return run.claims().stream()
        .filter(claim -> claim.entry.container().equals(session.container()))
        .allMatch(run::isKnownToHaveStopped);
  }

  private void patiently(Change change) throws InterruptedException {
    Retry.untilDone(
        ticker,
        "update the folder of the pool " + pool.name(),
        again -> {
          change.make();
          return true;
        });
  }

  private interface Change {
    void make() throws IOException;
  }
}
