package io.yarnapp.core.supervisor;

import io.yarnapp.RunState;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Retry;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.ClaimEntry;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.loss.LossJudge;
import io.yarnapp.core.record.AttemptReader;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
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
  private static final long RIVAL_POLL_MILLIS = 500;

  private final Journal journal;
  private final NodeSession session;
  private final LossJudge judge;
  private final Runner runner;
  private final Ticker ticker;
  private final String nonce = Hashes.nonce();
  private int lastStarted;
  private @Nullable Ending unstored;

  /** Creates a supervisor that runs real attempts. */
  public Supervisor(Journal journal, NodeSession session, ProgramHost host) {
    this(journal, session, new AttemptRunner(journal, session, host), Ticker.SYSTEM);
  }

  /** Creates a supervisor whose attempts and time are supplied. */
  public Supervisor(Journal journal, NodeSession session, Runner runner, Ticker ticker) {
    this.journal = journal;
    this.session = session;
    this.judge = new LossJudge(journal, ticker, session::stopChildren);
    this.runner = runner;
    this.ticker = ticker;
  }

  /**
   * Returns when the run has an outcome, this supervisor is superseded, or its container is being
   * killed. Waits out any outage of the file system.
   */
  public RunRecord run() throws InterruptedException {
    try {
      while (Retry.untilDone(ticker, "update the record of " + journal.known().id(), this::step)) {}
      return journal.known();
    } finally {
      runner.forget();
    }
  }

  /** Takes the one step that the record calls for; false if there is none. */
  private boolean step(boolean afterError) throws IOException, InterruptedException {
    if (afterError) {
      journal.checkExists();
      journal.read();
    }
    RunRecord run = journal.known();
    if (run.isOver() || !run.submission().application.equals(session.application())) {
      return false;
    }
    Claim open = run.openClaim().orElse(null);
    if (open != null && open.entry.supervisor().equals(nonce)) {
      return work(open);
    }
    // Once another has claimed after it, a supervisor is the stray one.
    if ((lastStarted > 0 && run.claims().size() > lastStarted) || session.hasLostItsFiles()) {
      return false;
    }
    if (open == null) {
      return claim(run);
    }
    runner.forget();
    if (session.replacesEarlierContainers()) {
      judge.settleAfterStop(open, () -> session.exitOf(open));
    } else {
      judge.settleIfSilent(open, () -> session.exitOf(open));
      ticker.sleep(RIVAL_POLL_MILLIS);
      journal.read();
    }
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
    journal.update(now -> JournalRules.end(now, claim, ending));
    runner.forget();
    return true;
  }

  private boolean claim(RunRecord run) throws IOException, InterruptedException {
    String application = session.application();
    int seen = run.claims().size();
    for (long left = JournalRules.backOffMillis(run); left > 0; left -= BACK_OFF_POLL_MILLIS) {
      ticker.sleep(Math.min(left, BACK_OFF_POLL_MILLIS));
      if (!JournalRules.awaits(journal.read(), application)) {
        return true;
      }
    }
    try {
      runner.prepare(seen + 1);
      if (journal.expireIfOverdue("").finished()) {
        return true;
      }
      if (ticker.now() >= session.tokenDeadline(run)) {
        journal.update(now -> JournalRules.giveUp(now, application, ProgramEndings.tokensEnded()));
        return true;
      }
      runner.admit(run);
    } catch (Refusal refusal) {
      if (session.hasLostItsFiles() || session.beingKilled()) {
        return false; // The fault is this container's, and another may do better.
      }
      Ending ending =
          Ending.of(RunState.FAILED, "Cannot start the program: " + refusal.getMessage());
      journal.update(now -> JournalRules.giveUp(now, application, ending));
      return true;
    }
    ClaimEntry details =
        AttemptReader.nextClaim(journal, run)
            .supervisor(nonce)
            .container(session.container())
            .host(session.host())
            .task(session.task())
            .application(Optional.of(application).filter(own -> run.instance().isPresent()))
            .build();
    runner.anticipate(run.ifClaimed(details));
    journal.update(now -> JournalRules.claim(now, application, seen, details));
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

    /** Called last before the claim. It fails as {@link #prepare} does. */
    default void admit(RunRecord run) throws IOException {}

    /**
     * Takes the record as it will be if the claim that is about to be written wins. It runs nothing
     * of the program's, and does not wait.
     */
    default void anticipate(RunRecord claimed) {}

    /** Returns how it ended; nothing if it was superseded or its container is being killed. */
    Optional<Ending> run(Claim claim) throws InterruptedException;

    /**
     * Lets go of the last attempt, whose ending is stored or never will be, or whose claim has
     * lost.
     */
    default void forget() {}
  }
}
