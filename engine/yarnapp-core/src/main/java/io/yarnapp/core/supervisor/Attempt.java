package io.yarnapp.core.supervisor;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.process.HeldProgram;
import io.yarnapp.core.process.RunningProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.program.ProgramReport;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One start of the program, from its folder to its ending. */
final class Attempt {
  private static final long TICK_MILLIS = 50;

  private final Journal journal;
  private final Claim claim;
  private final NodeSession session;
  private final ProgramHost host;
  private final AppSpec spec;

  private final MessageFolder messages;
  private @Nullable RunningProgram started;

  Attempt(Journal journal, Claim claim, NodeSession session, ProgramHost host, Path folder) {
    this.session = session;
    this.messages = new MessageFolder(folder);
    this.journal = journal;
    this.claim = claim;
    this.host = host;
    this.spec = journal.known().spec();
  }

  /** Takes the JVM that was started ahead of the claim, if one was. */
  Optional<Ending> run(@Nullable Future<HeldProgram> held) throws InterruptedException {
    ProgramOutput output = new ProgramOutput(journal, claim, messages.folder());
    RunningProgram program;
    try {
      program = start(held, output);
    } catch (IOException | Refusal e) {
      return session.hasLostItsFiles() || session.beingKilled()
          ? Optional.empty()
          : Optional.of(ProgramEndings.notStarted(spec, e));
    }
    started = program;

    try (AttemptRecorder recorder =
        new AttemptRecorder(journal, claim, messages, host::progress, program::usage)) {
      session.whenKilled(() -> abandon(program));
      recorder.start();
      return follow(program, recorder, output);
    } catch (InterruptedException e) {
      abandon(program);
      throw e;
    } finally {
      session.whenKilled(() -> {});

      messages.hangUp();
    }
  }

  private RunningProgram start(@Nullable Future<HeldProgram> held, ProgramOutput output)
      throws IOException, InterruptedException {
    if (held == null) {
      messages.sendStart(journal.known(), claim, session.application());
      return host.start(journal.known(), messages, output);
    }
    HeldProgram jvm = Threads.join(held);
    RunningProgram program = jvm.release(output);
    try {
      messages.sendStart(journal.known(), claim, session.application());
    } catch (IOException e) {
      jvm.discard();
      throw e;
    }
    return program;
  }

  void close() {
    if (started != null) {
      started.close();
    }
  }

  /** Answers a program that asks for the host's settings, even while the record is out of reach. */
  private void answerForSettings() {
    if (!messages.areSettingsAwaited()) {
      return;
    }
    try {
      try {
        messages.sendSettings(host.settings());
      } catch (RuntimeException | Error e) {
        messages.refuseSettings(Texts.cause(e));
      }
    } catch (IOException e) {
      Log.warn("Cannot give the program its settings; trying again", e);
    }
  }

  /** A program may ask for its settings while it tidies up. */
  private boolean stopAnswering(RunningProgram program) throws InterruptedException {
    Future<Boolean> stopping = Threads.submit(() -> program.stop(spec.gracePeriod()));
    try {
      while (!Threads.endsWithin(TICK_MILLIS, stopping)) {
        answerForSettings();
      }
      return Threads.join(stopping);
    } catch (IOException e) {
      Log.warn("Cannot stop the program", e);
      return false;
    } finally {
      stopping.cancel(true);
    }
  }

  private Optional<Ending> follow(
      RunningProgram program, AttemptRecorder recorder, ProgramOutput output)
      throws InterruptedException {
    long deadline =
        spec.timeout()
            .map(limit -> Ticker.SYSTEM.elapsed() + limit.toMillis())
            .orElse(Long.MAX_VALUE);
    OptionalInt exit = OptionalInt.empty();
    for (long tick = 1;
        !exit.isPresent()
            && wanted()
            && Ticker.SYSTEM.elapsed() < deadline
            && Ticker.SYSTEM.now() < session.tokenDeadline(journal.known());
        tick++) {
      answerForSettings();
      exit = program.waitFor(Math.min(tick, TICK_MILLIS));
    }
    boolean overdue = Ticker.SYSTEM.elapsed() >= deadline;
    OptionalLong exitedAt =
        journal.known().instance().isPresent()
            ? OptionalLong.of(Ticker.SYSTEM.now())
            : OptionalLong.empty();
    boolean cancelled = journal.known().cancelRequested();
    // A program that fails without its jars and files has lost its container, and is not at fault.
    if (exit.isPresent()
        && (session.beingKilled() || (exit.getAsInt() != 0 && session.hasLostItsFiles()))) {
      abandon(program);
      return Optional.empty();
    }
    boolean superseded = !journal.known().isOpen(claim);
    if (exit.isPresent() && !superseded && program.linger()) {
      output.end();
    }
    Duration grace = superseded ? Duration.ZERO : spec.gracePeriod();
    boolean stopped =
        (superseded || exit.isPresent()) ? program.stop(grace) : stopAnswering(program);
    stopped &= program.drain();
    output.finish();
    if (superseded) {
      abandon(program);
      return Optional.empty();
    }
    ProgramReport report = recorder.lastReport();
    Ending ending;
    if (exit.isPresent()) {
      ending = ProgramEndings.exited(spec, exit.getAsInt(), report, output.stderrTail());
    } else {
      session.stopChildren(journal.known(), claim);
      ending =
          cancelled
              ? ProgramEndings.cancelled(spec)
              : overdue ? ProgramEndings.timedOut(spec) : ProgramEndings.tokensEnded();
    }
    ending =
        output
            .describeIn(ending)
            .withResults(report.results)
            .withFailure(Optional.ofNullable(report.failure))
            .withUsage(program.usage())
            .withExitedAt(exitedAt)
            .withStopped(stopped);
    ending = new AttemptProducts(journal, claim, messages.folder()).addTo(ending);
    if (journal.known().hasLostEarlierOutput()) {
      ending =
          ending.noting(
              "Its output is incomplete: an earlier attempt's was lost with the node that stored it");
    }
    return Optional.of(
        ending.state() == RunState.SUCCEEDED ? ending : ending.withStderrTail(output.stderrTail()));
  }

  private boolean wanted() {
    RunRecord run = journal.known();
    return run.isOpen(claim) && !run.cancelRequested();
  }

  /** Kills the program and says so, which spares clients the wait for the heartbeat. */
  private synchronized void abandon(RunningProgram program) {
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
}
