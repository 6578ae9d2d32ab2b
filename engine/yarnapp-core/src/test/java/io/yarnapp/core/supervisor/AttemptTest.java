package io.yarnapp.core.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.process.RunningProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.program.ProgramContext;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an attempt makes of a program's end, with a program that the test plays. */
@Execution(ExecutionMode.CONCURRENT)
class AttemptTest {
  @TempDir Path folder;
  private final TestSession session = new TestSession("any");
  private Journal journal;
  private Claim claim;
  private OptionalInt exit = OptionalInt.empty();
  private volatile Duration graceGiven;
  private Runnable whileRunning = () -> {};
  private Runnable whileStopping = () -> {};

  private Optional<Ending> run(AppSpec.Builder spec) throws Exception {
    journal = Records.launch(new MemoryStore(Ticker.SYSTEM), spec, Ticker.SYSTEM);
    claim = Records.claim(journal);
    return new Attempt(journal, claim, session, new Played(), folder).run(null);
  }

  private static AppSpec.Builder spec() {
    return AppSpec.builder("Main").gracePeriod(Duration.ofSeconds(7));
  }

  private Runnable writing(Journal.Rule rule) {
    return () -> {
      try {
        journal.update(rule);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  @ParameterizedTest
  @CsvSource({
    "0,false,false,SUCCEEDED",
    "3,false,false,FAILED",
    "0,true,false,",
    "0,false,true,SUCCEEDED",
    "3,false,true,"
  })
  void anExitCountsUnlessTheContainerCausedIt(
      int code, boolean killed, boolean filesLost, RunState state) throws Exception {
    exit = OptionalInt.of(code);
    session.killed = killed;
    session.filesLost = filesLost;

    assertThat(run(spec()).map(Ending::state)).isEqualTo(Optional.ofNullable(state));
    assertThat(journal.files(claim).markedStopped()).isEqualTo(state == null);
    assertThat(session.childrenStopped).isZero();
  }

  @Test
  void aCancelGivesTheGracePeriodAndStopsTheProgramsJobs() throws Exception {
    whileRunning = writing(JournalRules::cancel);

    assertThat(run(spec()).orElseThrow().state()).isEqualTo(RunState.CANCELLED);
    assertThat(graceGiven).hasSeconds(7);
    assertThat(session.childrenStopped).isOne();
  }

  @Test
  void aTimeoutAndTheEndOfTheTokensAreToldApart() throws Exception {
    assertThat(run(spec().timeout(Duration.ofMillis(1))).orElseThrow().message())
        .contains("timeout of 1ms");
    session.tokenDeadline = 0;
    assertThat(run(spec()).orElseThrow().message()).contains("tokens");
  }

  @Test
  void aSupersededProgramGetsNoGraceAndNoEnding() throws Exception {
    whileRunning = writing(run -> JournalRules.end(run, claim, Ending.of(RunState.LOST, "")));

    assertThat(run(spec().restarts(1))).isEmpty();
    assertThat(graceGiven).isZero();
    assertThat(journal.files(claim).markedStopped()).isTrue();
  }

  @Test
  void aProgramThatTidiesUpStillGetsItsSettings() throws Exception {
    Map<String, String> seen = new ConcurrentHashMap<>();
    whileStopping =
        () -> {
          try {
            seen.putAll(new ProgramContext(new MessageFolder(folder), Map.of()).settings());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };

    run(spec().timeout(Duration.ofMillis(1)));

    assertThat(seen).isEqualTo(Map.of("host", "value"));
  }

  private final class Played implements ProgramHost, RunningProgram {
    @Override
    public Path folder(int attempt) {
      return folder;
    }

    @Override
    public Map<String, String> settings() {
      return Map.of("host", "value");
    }

    @Override
    public RunningProgram start(RunRecord run, MessageFolder messages, ProgramOutput output) {
      return this;
    }

    @Override
    public OptionalInt waitFor(long millis) {
      whileRunning.run();
      return exit;
    }

    @Override
    public boolean stop(Duration grace) {
      graceGiven = grace;
      whileStopping.run();
      return true;
    }
  }
}
