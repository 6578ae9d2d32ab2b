package io.yarnapp.core.pool;

import io.yarnapp.core.Log;
import io.yarnapp.core.Retry;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Supervises the runs and instances that the master assigns to its container, one after another.
 */
public final class PoolWorker {
  /**
   * An idle worker of a pool polls once in this time for each worker, so that their number does not
   * count.
   */
  private static final long IDLE_POLL_MILLIS = 2500;

  /** Where hints do not arrive, it polls this often for a while after each run. */
  private static final long EAGER_POLL_MILLIS = 100;

  private static final long EAGER_MILLIS = 3000;
  private static final long MAX_IDLE_MILLIS = 3_600_000;

  private final PoolFolder folder;
  private final PoolQueue queue;
  private final WorkerSession session;
  private final Assignments assignments;
  private final Hints hints;
  private final Wakeups wakeups;
  private final Ticker ticker;

  /** The application's one run, unless it is a pool. */
  private final @Nullable Journal ownRun;

  private String masterHint;

  /** For a group: where the next instance here will listen. */
  private @Nullable ReservedPort port;

  /** Creates a worker of a pool. */
  public PoolWorker(
      Store store,
      PoolDefinition pool,
      WorkerSession session,
      Hints hints,
      String masterHint,
      Ticker ticker) {
    this(store, new PoolFolder(store, pool.id()), pool, null, session, hints, ticker);
    this.masterHint = masterHint;
  }

  /** Creates a worker of a {@link RunMaster}. */
  public PoolWorker(
      Store store,
      Journal run,
      PoolFolder folder,
      WorkerSession session,
      Hints hints,
      Ticker ticker) {
    this(store, folder, null, run, session, hints, ticker);
  }

  private PoolWorker(
      Store store,
      PoolFolder folder,
      @Nullable PoolDefinition pool,
      @Nullable Journal ownRun,
      WorkerSession session,
      Hints hints,
      Ticker ticker) {
    this.folder = folder;
    this.ownRun = ownRun;
    this.session = session;
    this.hints = hints;
    this.ticker = ticker;
    masterHint = "";
    queue = folder.queue;
    assignments = new Assignments(store, queue, session, pool, ownRun, ticker);
    wakeups = new Wakeups(hints, ticker);
  }

  /**
   * Returns true when it is no longer needed, and false when it is unfit for another run or its
   * container is lost. Waits out any outage of the store.
   */
  public boolean run() throws InterruptedException {
    try {
      if (isOwnRunOver()) {
        return true;
      }
      patiently(this::enlist);
      hints.send(masterHint, Wakeups.TOPIC);
      return serveAll();
    } finally {
      if (port != null) {
        port.close();
      }
    }
  }

  private void enlist() throws IOException {
    if (session.task().isPresent()) {
      queue.label(session.container(), session.task().get());
    }
    reservePort();
    queue.enlist(session.container(), hints.address());
    masterHint = ownRun == null ? masterHint : folder.state().masterHint;
  }

  private boolean serveAll() throws InterruptedException {
    String container = session.container();
    boolean hintsArrive = false;
    for (long idleSince = ticker.elapsed(); ; ) {
      Roster roster = Retry.untilDone(ticker, "look for a run", again -> queue.roster());
      String offer = roster.assignments.get(container);
      long idle = ticker.elapsed() - idleSince;
      if (!roster.hints.containsKey(container)
          || (offer == null && idle > EAGER_MILLIS && isOwnRunOver())) {
        return true;
      } else if (offer == null
          && (session.hasLostItsFiles() || (ownRun == null && idle > MAX_IDLE_MILLIS))) {
        // A worker whose NodeManager has died is not killed with its pool.
        return false;
      } else if (offer == null) {
        hintsArrive |=
            wakeups.await(
                !hintsArrive && idle < EAGER_MILLIS
                    ? EAGER_POLL_MILLIS
                    : IDLE_POLL_MILLIS * (ownRun == null ? roster.hints.size() : 1));
      } else if (serve(offer)) {
        wakeups.foundWork();
        idleSince = ticker.elapsed();
      } else {
        return false;
      }
    }
  }

  private boolean isOwnRunOver() throws InterruptedException {
    Journal run = ownRun;
    return run != null
        && !isOurs(
            Retry.untilDone(ticker, "read the record of " + run.known().id(), again -> run.read()));
  }

  /** Returns whether it can take another. An offer that stays is the master's to rescue. */
  private boolean serve(String offer) throws InterruptedException {
    boolean allStopped = true;
    try {
      Journal journal =
          Retry.untilDone(ticker, "read the record of " + offer, again -> assignments.open(offer))
              .filter(this::takePort)
              .orElse(null);
      if (journal != null && !supervise(journal, offer)) {
        return false;
      }
      allStopped = journal == null || hasStoppedAll(journal.known());
    } catch (UnreadableRecord e) {
      Log.warn("Dropping a run", e);
    }
    boolean fit = session.tidy() && allStopped && !session.hasLostItsFiles();
    patiently(() -> {
      if (!fit) {
        queue.dismiss(session.container(), hints.address());
      }
      reservePort();
      queue.finish(offer, session.container());
    });
    hints.send(masterHint, Wakeups.TOPIC);
    return fit;
  }

  /**
   * Each attempt gets another port, since the last one may be blocked for a minute by connections
   * that have closed.
   */
  private void reservePort() throws IOException {
    if (ownRun != null && ownRun.known().spec().together()) {
      if (port != null) {
        queue.unlabel(session.container(), port.address);
        port.close();
      }
      port = new ReservedPort(session.host());
      queue.label(session.container(), port.address);
    }
  }

  /**
   * Frees the port for an instance of a group. Returns false if the group's attempt has another
   * worker for it.
   */
  private boolean takePort(Journal journal) {
    RunRecord run = journal.known();
    if (port == null) {
      return true;
    }
    port.close();
    return run.peers().get(run.instance().getAsInt()).equals(port.address);
  }

  /** Returns false if the container is lost with the run still to do. */
  private boolean supervise(Journal journal, String offer) throws InterruptedException {
    Optional<SecretValues> secrets =
        isOurs(journal.known())
            ? Retry.untilDone(
                ticker, "read the secrets of " + offer, again -> assignments.secretsOf(journal))
            : Optional.empty();
    journal.onChange(() -> {
      if (journal.known().finished() && !Offers.isInstance(offer)) {
        hints.send(journal.known().submission().hint, journal.known().id());
      }
    });
    hints.listen(
        offer,
        () -> {
          hints.forget(offer);
          Threads.execute(() -> readNow(journal));
        });
    try {
      // A supervisor leaves a run to a rival, whom the master may not know.
      while (secrets.isPresent() && isOurs(journal.known())) {
        session.supervise(journal, secrets.get());
        if (isOurs(journal.known()) && (session.hasLostItsFiles() || session.beingKilled())) {
          return false;
        }
      }
      return true;
    } finally {
      hints.forget(offer);
    }
  }

  private static void readNow(Journal journal) {
    try {
      journal.read();
    } catch (IOException | UnreadableRecord e) {
      Log.recovered("The supervisor will read the record by itself", e);
    }
  }

  private boolean isOurs(RunRecord run) {
    return !run.isOver() && run.submission().application.equals(session.application());
  }

  private boolean hasStoppedAll(RunRecord run) {
    return run.claims().stream()
        .filter(claim -> claim.entry.container().equals(session.container()))
        .allMatch(run::isKnownToHaveStopped);
  }

  private void patiently(Change change) throws InterruptedException {
    Retry.untilDone(
        ticker,
        "update the roster of " + session.application(),
        again -> {
          change.make();
          return true;
        });
  }

  private interface Change {
    void make() throws IOException;
  }
}
