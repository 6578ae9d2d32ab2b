package io.yarnapp.core.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.core.ExitCodes;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Ending;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramOutputTest {
  private static final int SEGMENTS = 4;
  private static final int SEGMENT_BYTES = 1000;

  @TempDir Path folder;
  private volatile Exception failure;
  private final MemoryStore store =
      new MemoryStore(
          new TreeMap<>(),
          Ticker.SYSTEM,
          new MemoryStore.Gate() {
            @Override
            public synchronized <T> T pass(MemoryStore.Operation<T> operation) throws IOException {
              if (failure instanceof IOException e) {
                throw e;
              } else if (failure instanceof RuntimeException e) {
                throw e;
              }
              return operation.apply();
            }
          });
  private Journal journal;
  private Claim claim;
  private ProgramOutput output;

  private void start(AppSpec.Builder spec) throws IOException {
    journal = Records.launch(store, spec, Ticker.SYSTEM);
    claim = Records.claim(journal);
    output = new ProgramOutput(journal, claim, folder, new SpoolRoom(SEGMENTS, SEGMENT_BYTES));
  }

  private Outcome finish() throws Exception {
    output.finish();
    failure = null;
    Ending ending = output.describeIn(Ending.of(RunState.SUCCEEDED, "Done"));
    return journal.update(run -> Rules.end(run, claim, ending)).outcome().orElseThrow();
  }

  private long bytesOnTheNode() throws IOException {
    return LocalFiles.children(folder).stream().mapToLong(file -> file.toFile().length()).sum();
  }

  @Test
  void aFullSpoolHoldsTheProgramUntilTheRecordIsBackAndThenIsFreed() throws Exception {
    start(AppSpec.command("true"));
    byte[] written = new byte[50 * SEGMENT_BYTES + 7];
    new Random(1).nextBytes(written);
    failure = new IOException("no answer");

    Future<?> program =
        Threads.start(
            "program",
            () -> {
              output.to(Channel.STDOUT).write(written);
              return true;
            });
    Awaitility.await().until(output::isWaitingForRoom);
    assertThat(bytesOnTheNode()).isEqualTo(SEGMENTS * SEGMENT_BYTES);
    failure = null;
    program.get();

    assertThat(finish().outputComplete()).isTrue();
    assertThat(journal.files(claim).readOutput(Channel.STDOUT, 0).orElseThrow())
        .hasBinaryContent(written);
    assertThat(bytesOnTheNode()).isZero();
  }

  @Test
  void aShipperThatDiesOfABugHoldsNoProgramAndIsNotTakenForSuccess() throws Exception {
    start(AppSpec.command("true"));
    failure = new IllegalStateException("a bug");

    output.to(Channel.STDERR).write(new byte[50 * SEGMENT_BYTES]);
    Outcome outcome = finish();

    assertThat(outcome.outputComplete()).isFalse();
    assertThat(outcome.message()).contains("stderr", "a bug");
    assertThat(ExitCodes.withOutput(outcome, true)).isEqualTo(121);
  }

  @Test
  void aCutThatTheSpecAskedForKeepsTheProgramsCode() throws Exception {
    start(AppSpec.command("true").outputLimit(Size.ofBytes(2048)));

    output.to(Channel.STDOUT).write(new byte[9000]);
    Outcome outcome = finish();

    assertThat(outcome.outputComplete()).isFalse();
    assertThat(ExitCodes.withOutput(outcome, true)).isZero();
  }
}
