package io.yarnapp.core.supervisor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.program.ProgramContext;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The recorder's rounds, each at a time that the test gives. */
class AttemptRecorderTest {
  @TempDir Path folder;
  private final MemoryStore store = new MemoryStore(Records.at(1));
  private Journal journal;
  private Claim claim;
  private AttemptRecorder recorder;
  private ProgramContext program;
  private long now;

  @BeforeEach
  void claim() throws IOException {
    journal = Records.launch(store, AppSpec.builder("Main").restarts(1), Ticker.SYSTEM);
    claim = Records.claim(journal);
    MessageFolder messages = new MessageFolder(folder);
    messages.sendStart(journal.known(), claim, "any");
    program = new ProgramContext(messages, Map.of());
    recorder =
        new AttemptRecorder(journal, claim, messages, fraction -> {}, java.util.Optional::empty);
    now = Ticker.SYSTEM.elapsed();
  }

  private void tickAfter(long millis) throws IOException {
    now += millis;
    recorder.tick(now);
  }

  private Journal anotherClients() throws IOException {
    return Journal.open(store, journal.known().id(), Ticker.SYSTEM).orElseThrow();
  }

  private Future<?> save(String value) {
    Future<?> saving =
        Threads.start(
            "program",
            () -> {
              program.saveCheckpoint(value);
              return true;
            });
    Awaitility.await()
        .pollDelay(Duration.ZERO)
        .until(() -> {
          tickAfter(0);
          return saving.isDone();
        });
    return saving;
  }

  @Test
  void aRoundBeatsAndBringsTheCancel() throws IOException {
    anotherClients().update(JournalRules::cancel);
    long before = journal.files(claim).heartbeat();

    tickAfter(journal.known().silence() / 4);

    assertThat(journal.files(claim).heartbeat()).isNotEqualTo(before);
    assertThat(journal.known().cancelRequested()).isTrue();
  }

  @Test
  void progressIsStoredOnceASecondAndAtTheEnd() throws IOException {
    for (String line : List.of("first", "second")) {
      program.status(line);
      program.flush();
      tickAfter(400);
    }
    assertThat(journal.files(claim).progress().line).isEqualTo("first");

    recorder.close();

    assertThat(journal.files(claim).progress().line).isEqualTo("second");
  }

  @Test
  void aCheckpointCountsOnlyWhileTheClaimIsOpen() throws Exception {
    save("one").get();
    assertThat(journal.files(claim).checkpoint()).contains("one");

    Records.lose(anotherClients(), claim, ContainerExit.lost(""));

    assertThatThrownBy(save("two")::get).hasMessageContaining("superseded");
  }

  @Test
  void aReportOutlastsTheFolderThatTheNodeRemoves() throws IOException {
    program.result("rows", "7");
    tickAfter(0);
    LocalFiles.deleteTree(folder.resolve("report"));

    assertThat(recorder.lastReport().results).isEqualTo(Map.of("rows", "7"));
  }
}
