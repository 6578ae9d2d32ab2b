package io.yarnapp.core.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.Placement;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records that each format wrote. Every later version must open them; never write them anew. */
class RecordFormatTest {
  private static final Path SAMPLES = Path.of("src/test/resources/records/format-1");

  @TempDir Path root;
  private Store store;

  @BeforeEach
  void copySamples() throws IOException {
    try (Stream<Path> walk = Files.walk(SAMPLES)) {
      for (Path sample : walk.skip(1).toList()) {
        Files.copy(sample, root.resolve(SAMPLES.relativize(sample)));
      }
    }
    store = new DiskStore(root);
  }

  private static String id(RunState state) {
    return "20270102-120000000-0000000"
        + "PENDING RUNNING SUCCEEDED FAILED TIMED_OUT CANCELLED LOST"
            .transform(all -> List.of(all.split(" ")).indexOf(state.name()));
  }

  private Journal open(RunState state) throws IOException {
    return Journal.open(store, id(state), Ticker.SYSTEM).orElseThrow();
  }

  private Path entry(RunState state, int number) {
    return root.resolve(RunIds.folder(id(state))).resolve("00000" + number);
  }

  @ParameterizedTest
  @CsvSource({
    "PENDING,0,",
    "RUNNING,2,",
    "SUCCEEDED,1,0",
    "FAILED,1,1",
    "TIMED_OUT,0,",
    "CANCELLED,1,",
    "LOST,2,"
  })
  void opensARecordInEachState(RunState state, int attempts, Integer exitCode) throws IOException {
    RunRecord run = open(state).known();

    assertThat(run.state()).isEqualTo(state);
    assertThat(run.claims()).hasSize(attempts);
    assertThat(
            run.outcome().stream()
                .flatMapToInt(outcome -> outcome.exitCode().stream())
                .boxed()
                .findFirst()
                .orElse(null))
        .isEqualTo(exitCode);
    assertThat(new Keys(store).holder("report/" + state)).contains(run.id());
  }

  @Test
  void keepsTheWholeSpec() throws IOException {
    RunRecord run = open(RunState.PENDING).known();
    AppSpec expected =
        AppSpec.builder("com.acme.Report")
            .args("", "微博\n", "a=b")
            .env("MODE", "full")
            .jvmOption("-Dx=y")
            .setting("report.day", "2027-01-01")
            .resource("yarn.io/gpu", 2)
            .tag("daily")
            .memory(Size.parse("2g"))
            .vcores(3)
            .queue("hive")
            .name("report")
            .priority(4)
            .nodeLabel("fast")
            .dockerImage("acme/jdk:17")
            .placement(Placement.SEPARATE)
            .isolated(true)
            .forked(true)
            .key("report/PENDING")
            .retries(2)
            .restarts(1)
            .timeout(Duration.ofHours(1))
            .startTimeout(Duration.ofMinutes(5))
            .gracePeriod(Duration.ofSeconds(3))
            .outputLimit(Size.parse("1m"))
            .build();

    assertThat(run.spec()).usingRecursiveComparison().isEqualTo(expected);
    assertThat(run.shippedFiles())
        .extracting(file -> file.kind + " " + file.name + " " + file.location)
        .containsExactly("JAR  hdfs://nn/lib/report.jar", "FILE a b.txt hdfs://nn/data/a.txt");
  }

  @Test
  void keepsOutcomeOutputStatusAndCheckpoint() throws IOException {
    Outcome failed = open(RunState.FAILED).known().outcome().orElseThrow();
    assertThat(failed.failure().orElseThrow().className()).isEqualTo("java.io.IOException");
    assertThat(failed.results()).isEqualTo(Map.of("rows", "7"));
    assertThat(failed.stderrTail()).isEqualTo("disk full\n");
    assertThat(open(RunState.LOST).known().outcome().orElseThrow().stopped()).isFalse();

    Journal running = open(RunState.RUNNING);
    Claim second = running.known().openClaim().orElseThrow();
    assertThat(second.outputStart(Channel.STDOUT)).isEqualTo("attempt 1\n".length());
    assertThat(second.entry.checkpoint()).contains("row 100");
    AttemptFiles files = running.files(second);
    assertThat(files.checkpoint()).contains("row 200");
    assertThat(files.progress().line).isEqualTo("halfway");
    assertThat(files.readOutput(Channel.STDOUT, 0).orElseThrow()).hasContent("attempt 2");
  }

  @Test
  void anEntryThatExtendsARecordHasItsFormat() throws IOException {
    open(RunState.RUNNING).update(JournalRules::cancel);

    assertThat(entry(RunState.RUNNING, 5)).content().startsWith("#yarnapp 1 ");
  }

  @ParameterizedTest
  @CsvSource({
    "The program succeeded,true,0",
    "The program succeeded. Its output is incomplete: 9 bytes of stdout were cut because the output limit is 1 MiB,false,0",
    "The program succeeded. Its output is incomplete: 9 bytes of stdout were cut because the output limit is 256 MiB,false,121",
    "The program succeeded. Its output is incomplete: The DiskSpace quota is exceeded,false,121"
  })
  void format1SaysInItsMessageWhetherOutputIsComplete(String message, boolean complete, int code)
      throws IOException {
    writeEntry(
        RunState.RUNNING, 5, "type=outcome\ntime=1\nstate=SUCCEEDED\nmessage=" + message + "\n");

    Outcome outcome = open(RunState.RUNNING).known().outcome().orElseThrow();

    assertThat(outcome.outputComplete()).isEqualTo(complete);
    assertThat(ExitCodes.withOutput(outcome, true)).isEqualTo(code);
  }

  private void writeEntry(RunState state, int number, String fields) throws IOException {
    CRC32 crc = new CRC32();
    crc.update(fields.getBytes(UTF_8));
    Files.writeString(
        entry(state, number),
        "#yarnapp 1 crc32=" + Long.toHexString(crc.getValue()) + "\n" + fields);
  }

  @Test
  void aSpecOpensThoughTodaysBuilderWouldRefuseIt() throws IOException {
    String fields = Files.readString(entry(RunState.PENDING, 0)).split("\n", 2)[1];
    writeEntry(RunState.PENDING, 0, fields + "retries=5000\njvmOption.0=no-dash\n");

    AppSpec spec = open(RunState.PENDING).known().spec();

    assertThat(spec.retries()).isEqualTo(5000);
    assertThat(spec.jvmOptions()).containsExactly("no-dash");
  }

  @Test
  void opensFormat2() throws IOException {
    Store samples = DiskStore.checkedByClient(SAMPLES.resolveSibling("format-2").toAbsolutePath());
    Journal journal =
        Journal.open(samples, "20270102-120000000-00000010", Ticker.SYSTEM).orElseThrow();

    RunRecord run = journal.known();
    assertThat(run.spec().args()).containsExactly("", "微博\n", " a=b");
    assertThat(run.spec().environment()).isEqualTo(Map.of("MODE", "full"));
    assertThat(run.spec().settings()).isEqualTo(Map.of("report day", "1"));
    assertThat(run.secretNames().all())
        .containsExactly("token", "DB_PASSWORD", "fs.s3a.secret.key");
    assertThat(run.submission().cluster).containsEntry("yarn.resourcemanager.address", "rm:8032");
    assertThat(run.launch().launchMillis()).isEqualTo(250);
    assertThat(run.lastAttemptMayBeAlive()).isFalse();
    Claim last = run.lastClaim().orElseThrow();
    assertThat(run.outputBytes(last, Channel.STDOUT)).isEqualTo(10);
    assertThat(journal.files(last).checkpoint()).contains("row 1");
    Outcome outcome = run.outcome().orElseThrow();
    assertThat(
            List.of(
                outcome.stopped(), outcome.outputComplete(), StoredOutcome.hasLostOutput(outcome)))
        .containsOnly(false);
  }

  @Test
  void aNewerFormatIsNamed() throws IOException {
    Path entry = entry(RunState.RUNNING, 1);
    Files.writeString(entry, Files.readString(entry).replace("#yarnapp 1", "#yarnapp 3"));

    assertThatThrownBy(() -> open(RunState.RUNNING))
        .hasMessageContainingAll(id(RunState.RUNNING), "format 3", "upgrade yarnapp");
    assertThat(open(RunState.SUCCEEDED).known().finished()).isTrue();
  }

  @Test
  void aMissingClaimDoesNotPassForAPendingRun() throws IOException {
    Files.delete(entry(RunState.SUCCEEDED, 1));

    assertThatThrownBy(() -> open(RunState.SUCCEEDED)).hasMessageContainingAll("000001", "missing");
  }

  @Test
  void anyCutOrChangedByteIsDamage() throws IOException {
    Path entry = entry(RunState.SUCCEEDED, 1);
    byte[] whole = Files.readAllBytes(entry);
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= 1;
      for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
        Files.write(entry, damaged);
        assertThatThrownBy(() -> open(RunState.SUCCEEDED), "byte %d", at)
            .hasMessageContaining("damaged");
      }
    }
  }
}
