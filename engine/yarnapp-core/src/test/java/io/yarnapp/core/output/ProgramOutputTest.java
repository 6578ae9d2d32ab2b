package io.yarnapp.core.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.MemoryStore;
import java.io.FileNotFoundException;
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
  private volatile Random outages;
  private final MemoryStore store =
      new MemoryStore(
          new TreeMap<>(),
          Ticker.SYSTEM,
          new MemoryStore.Gate() {
            @Override
            public synchronized <T> T pass(MemoryStore.Operation<T> operation) throws IOException {
              if (outages != null && outages.nextInt(8) == 0) {
                throw new IOException("no answer");
              } else if (failure instanceof IOException e) {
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
    return journal.update(run -> JournalRules.end(run, claim, ending)).outcome().orElseThrow();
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
  void outputThatMeetsOutagesAtRandomArrivesOnceAndInOrder() throws Exception {
    start(AppSpec.command("true"));
    Random random = new Random(2);
    byte[] written = new byte[20 * SEGMENT_BYTES];
    random.nextBytes(written);
    outages = new Random(3);

    output.to(Channel.STDOUT).write(written);
    output.finish();
    outages = null;

    assertThat(finish().outputComplete()).isTrue();
    assertThat(journal.files(claim).readOutput(Channel.STDOUT, 0).orElseThrow())
        .hasBinaryContent(written);
  }

  @Test
  void aRemovedFolderIsNotWaitedFor() throws Exception {
    start(AppSpec.command("true"));
    failure = new IOException("wrapped", new FileNotFoundException("gone"));

    output.to(Channel.STDOUT).write(new byte[50 * SEGMENT_BYTES]);

    assertThat(finish().outputComplete()).isFalse();
  }

  @Test
  void anUploaderThatDiesOfABugHoldsNoProgramAndIsNotTakenForSuccess() throws Exception {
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
