package io.yarnapp.core.supervisor;

import io.yarnapp.RunState;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.AttemptFiles;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Ending;
import io.yarnapp.core.record.Fate;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Claims attempts, runs them and stores how they ended. It needs the record alone, so it goes on
 * while the ResourceManager is down. YARN may start any number of supervisors for one run.
 */
public final class Supervisor {
  private static final long BACK_OFF_POLL_MILLIS = 1500;

  private final Journal journal;
  private final Host host;
  private final Runner runner;
  private final Ticker ticker;
  private final String nonce = Hashes.nonce();
  private int lastStarted;
  private @Nullable Ending unstored;

  /** Creates a supervisor that runs real attempts. */
  public Supervisor(Journal journal, Host host) {
    this(journal, host, new Attempts(journal, host), Ticker.SYSTEM);
  }

  /** Creates a supervisor whose attempts and time are supplied. */
  public Supervisor(Journal journal, Host host, Runner runner, Ticker ticker) {
    this.journal = journal;
    this.host = host;
    this.runner = runner;
    this.ticker = ticker;
  }

  /**
   * Returns when the run has an outcome, this supervisor is superseded, or its container is being
   * killed. Waits out any outage of the file system.
   */
  public RunRecord run() throws InterruptedException {
    try {
      return runThroughOutages();
    } finally {
      runner.forget();
    }
  }

  private RunRecord runThroughOutages() throws InterruptedException {
    for (int failures = 0; ; ) {
      try {
        if (failures > 0) {
          journal.checkExists();
          journal.read();
        }
        if (!step()) {
          return journal.known();
        }
        failures = 0;
      } catch (IOException e) {
        Log.warn("Cannot update the record of " + journal.known().id + "; trying again", e);
        ticker.backOff(++failures);
      }
    }
  }

  /** Takes the one step that the record calls for; false if there is none. */
  private boolean step() throws IOException, InterruptedException {
    RunRecord run = journal.known();
    if (run.finished() || !run.submission().application.equals(host.application())) {
      return false;
    }
    Claim open = run.openClaim().orElse(null);
    if (open != null && open.supervisor.equals(nonce)) {
      return work(open);
    }
    // Once another has claimed after it, a supervisor is the stray one.
    if ((lastStarted > 0 && run.claims().size() > lastStarted) || host.stripped()) {
      return false;
    }
    if (open == null) {
      return claim(run);
    }
    Fate.awaitStop(journal, open, ticker);
    Fate.settle(journal, open, host.diagnose(open), host::stopChildren);
    return true;
  }

  private boolean work(Claim claim) throws IOException, InterruptedException {
    if (claim.attempt > lastStarted) {
      lastStarted = claim.attempt;
      unstored = runner.run(claim).orElse(null);
    }
    Ending ending = unstored;
    if (ending == null) {
      return false;
    }
    journal.update(now -> Rules.end(now, claim, ending));
    runner.forget();
    return true;
  }

  private boolean claim(RunRecord run) throws IOException, InterruptedException {
    String application = host.application();
    int seen = run.claims().size();
    for (long left = Rules.backOffMillis(run); left > 0; left -= BACK_OFF_POLL_MILLIS) {
      ticker.sleep(Math.min(left, BACK_OFF_POLL_MILLIS));
      if (!Rules.awaits(journal.read(), application)) {
        return true;
      }
    }
    try {
      runner.prepare(seen + 1);
      if (journal.expireIfOverdue("").finished()) {
        return true;
      }
      if (ticker.now() >= host.lastMoment()) {
        journal.update(now -> Rules.giveUp(now, application, Verdicts.tokensEnded()));
        return true;
      }
      host.admit(run);
    } catch (Refusal refusal) {
      if (host.stripped() || host.beingKilled()) {
        return false; // The fault is this container's, and another may do better.
      }
      Ending ending =
          Ending.of(RunState.FAILED, "Cannot start the program: " + refusal.getMessage());
      journal.update(now -> Rules.giveUp(now, application, ending));
      return true;
    }
    Fields details =
        AttemptFiles.handOver(run.lastClaim().map(journal::files).orElse(null))
            .put("supervisor", nonce)
            .put("container", host.container())
            .put("host", host.name())
            .put("task", host.task().orElse(null));
    journal.update(now -> Rules.claim(now, application, seen, details));
    return true;
  }

  /** Runs a claimed attempt. */
  @FunctionalInterface
  public interface Runner {
    /**
     * Gets ready for an attempt that is about to be claimed, and runs nothing of the program's.
     *
     * @throws Refusal if the program cannot be given what it needs, which ends the run
     */
    default void prepare(int attempt) throws IOException {}

    /** Returns how it ended; nothing if it was superseded or its container is being killed. */
    Optional<Ending> run(Claim claim) throws InterruptedException;

    /** Lets go of the last attempt, whose ending is stored or never will be. */
    default void forget() {}
  }
}
