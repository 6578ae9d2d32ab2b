package io.yarnapp.core.supervisor;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.program.Exchange;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Ending;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One start of the program, from its folder to its ending. */
final class Attempt {
  private static final long TICK_MILLIS = 50;

  private final Journal journal;
  private final Claim claim;
  private final Host host;
  private final AppSpec spec;

  private final Exchange exchange;
  private @Nullable Program started;

  Attempt(Journal journal, Claim claim, Host host, Path folder) {
    this.exchange = new Exchange(folder);
    this.journal = journal;
    this.claim = claim;
    this.host = host;
    this.spec = journal.known().spec;
  }

  Optional<Ending> run() throws InterruptedException {
    ProgramOutput output = new ProgramOutput(journal, claim, exchange.folder());
    Program program;
    try {
      exchange.send(Exchange.LAUNCH, launchMessage());
      program = host.start(journal.known(), exchange, output);
    } catch (IOException | Refusal e) {
      return host.stripped() || host.beingKilled()
          ? Optional.empty()
          : Optional.of(Verdicts.notStarted(spec, e));
    }
    started = program;
    Future<?> offer = Threads.start("settings", this::offerSettings);
    try (Keeper keeper = new Keeper(journal, claim, exchange, host)) {
      host.whenKilled(() -> abandon(program));
      keeper.start();
      return follow(program, keeper, output);
    } catch (InterruptedException e) {
      abandon(program);
      throw e;
    } finally {
      host.whenKilled(() -> {});
      offer.cancel(true);
      exchange.hangUp();
    }
  }

  void close() {
    if (started != null) {
      started.close();
    }
  }

  /** Answers a program that asks for the host's settings, even while the record is out of reach. */
  private boolean offerSettings() throws InterruptedException {
    for (long pause = 1; !exchange.isRequested(Exchange.SETTINGS); pause++) {
      Thread.sleep(Math.min(pause, TICK_MILLIS));
    }
    Fields answer = new Fields();
    try {
      answer.putMap("setting", host.settings());
    } catch (RuntimeException | Error e) {
      answer.put("problem", Texts.cause(e));
    }
    for (int failures = 1; ; Ticker.SYSTEM.backOff(failures++)) {
      try {
        exchange.send(Exchange.SETTINGS, answer);
        return true;
      } catch (IOException e) {
        Log.warn("Cannot give the program its settings; trying again", e);
      }
    }
  }

  private Optional<Ending> follow(Program program, Keeper keeper, ProgramOutput output)
      throws InterruptedException {
    long deadline =
        spec.timeout()
            .map(limit -> Ticker.SYSTEM.elapsed() + limit.toMillis())
            .orElse(Long.MAX_VALUE);
    OptionalInt exit = OptionalInt.empty();
    while (!exit.isPresent()
        && wanted()
        && Ticker.SYSTEM.elapsed() < deadline
        && Ticker.SYSTEM.now() < host.lastMoment()) {
      exit = program.waitFor(TICK_MILLIS);
    }
    boolean overdue = Ticker.SYSTEM.elapsed() >= deadline;
    boolean cancelled = journal.known().cancelRequested();
    // A program that fails without its jars and files has lost its container, and is not at fault.
    if (exit.isPresent() && (host.beingKilled() || (exit.getAsInt() != 0 && host.stripped()))) {
      abandon(program);
      return Optional.empty();
    }
    boolean superseded = !journal.known().isOpen(claim);
    if (exit.isPresent() && !superseded) {
      program.linger();
    }
    boolean stopped = program.stop(superseded ? Duration.ZERO : spec.gracePeriod());
    stopped &= program.drain();
    output.finish();
    if (superseded) {
      abandon(program);
      return Optional.empty();
    }
    Fields report = keeper.lastReport();
    Ending ending;
    if (exit.isPresent()) {
      ending = Verdicts.exited(spec, exit.getAsInt(), report, output.stderrTail());
    } else {
      host.stopChildren(journal.known(), claim);
      ending =
          cancelled
              ? Verdicts.cancelled()
              : overdue ? Verdicts.timedOut(spec) : Verdicts.tokensEnded();
    }
    ending = output.describeIn(ending).reported(report).stopped(stopped);
    return Optional.of(
        ending.state() == RunState.SUCCEEDED ? ending : ending.stderrTail(output.stderrTail()));
  }

  private boolean wanted() {
    RunRecord run = journal.known();
    return run.isOpen(claim) && !run.cancelRequested();
  }

  /** Kills the program and says so, which spares clients the wait for the heartbeat. */
  private synchronized void abandon(Program program) {
    try {
      if (program.stop(Duration.ZERO) && program.drain()) {
        journal.files(claim).markStopped();
      }
    } catch (IOException e) {
      Log.warn("Cannot note that the program has stopped", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Fields launchMessage() {
    return new Fields()
        .put("class", spec.program())
        .putList("arg", spec.args())
        .putMap("setting", spec.settings())
        .put("run", journal.known().id)
        .put("attempt", claim.attempt)
        .put("application", host.application())
        .put("container", claim.container)
        .put("checkpoint", claim.checkpoint().orElse(null));
  }
}
