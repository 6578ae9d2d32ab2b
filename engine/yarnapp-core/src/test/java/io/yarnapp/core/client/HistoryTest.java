package io.yarnapp.core.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.ShippedFile;
import io.yarnapp.core.files.CacheContent;
import io.yarnapp.core.files.FileCache;
import io.yarnapp.core.reader.RunReader;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.LiveRuns;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.record.RunFolders;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a long history costs, counted in file operations, and what launchers remove by themselves.
 */
class HistoryTest {
  private static final long DAY = Duration.ofDays(1).toMillis();

  private long now = 1_800_000_000_000L;
  private int operations;
  private final Ticker clock =
      new Ticker() {
        @Override
        public long now() {
          return now;
        }
      };
  private final MemoryStore store =
      new MemoryStore(
          new TreeMap<>(),
          clock,
          new MemoryStore.Gate() {
            @Override
            public <T> T pass(MemoryStore.Operation<T> operation) throws IOException {
              operations++;
              return operation.apply();
            }
          });
  private final SimulatedCluster platform = new SimulatedCluster(null, null, store, null);

  private Journal launch(String jar) throws IOException {
    String key = "key " + ++now;
    String location = new FileCache(store).put(CacheContent.of(jar.getBytes(UTF_8), ".jar"));
    return Records.launch(
        store,
        AppSpec.builder("Main").key(key),
        clock,
        new ShippedFile(ShippedFile.Kind.JAR, "", location));
  }

  private void finishRuns(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      launch("usual").update(JournalRules::cancel);
    }
  }

  private int operationsToClean(int old, int young) throws IOException {
    finishRuns(old);
    now += 10 * DAY;
    finishRuns(young);
    operations = 0;
    assertThat(
            platform
                .parts(store, Map.of(), clock)
                .cleaner(Duration.ofDays(5), false)
                .clean()
                .runs())
        .isEqualTo(old);
    int spent = operations;
    now += DAY;
    platform.parts(store, Map.of(), clock).cleaner(Duration.ZERO, false).clean();
    return spent;
  }

  @Test
  void cleaningCostsTheSameHoweverManyYoungerRunsThereAre() throws IOException {
    assertThat(operationsToClean(10, 2000)).isEqualTo(operationsToClean(10, 1));
  }

  @Test
  void unusedFilesExpireButALiveRunsStayAndRecordsGoOnlyOnRequest() throws IOException {
    Journal live = launch("needed");
    Journal ended = launch("spent");
    ended.update(JournalRules::cancel);
    now += 6 * DAY;
    cleanInBackground(Map.of());
    assertThat(store.list(Folders.CACHE)).filteredOn(item -> item.name.endsWith(".jar")).hasSize(2);

    now += 2 * DAY;
    cleanInBackground(Map.of());
    assertThat(store.stat(live.known().shippedFiles().get(0).location)).isPresent();
    assertThat(store.stat(ended.known().shippedFiles().get(0).location)).isEmpty();
    assertThat(Journal.open(store, ended.known().id(), clock)).isPresent();

    cleanInBackground(Map.of("yarnapp.retention", "7d"));
    assertThat(Journal.open(store, ended.known().id(), clock)).isEmpty();
    assertThat(new Keys(store).holder(ended.known().spec().key().orElseThrow())).isEmpty();
    assertThat(Journal.open(store, live.known().id(), clock)).isPresent();
  }

  @Test
  void aRunWhoseLaunchDiedBeforeItHadItsKeyIsEndedAndOneThatHasItIsNot() throws IOException {
    Journal keyed = launch("usual");
    Journal orphan = launch("usual");
    new Keys(store).release(orphan.known().spec().key().orElseThrow(), orphan.known().id());
    cleanInBackground(Map.of());
    assertThat(orphan.read().finished()).isFalse();

    now += DAY;
    cleanInBackground(Map.of());
    assertThat(orphan.read().refused()).isTrue();
    assertThat(LiveRuns.ids(store)).containsExactly(keyed.known().id());
  }

  @Test
  void theSiteFilesOfFormat1GoAtAnyAgeOnceNoRunNeedsThem() throws IOException {
    String withCredentials = new FileCache(store).put(CacheContent.of(new byte[1], ".xml"));
    String needed = new FileCache(store).put(CacheContent.of(new byte[2], ".xml"));
    String present = new FileCache(store).put(CacheContent.of(new byte[3], ".site.xml"));
    Records.launch(
        store,
        AppSpec.builder("Main"),
        clock,
        new ShippedFile(ShippedFile.Kind.ENGINE, "", needed));

    platform.parts(store, Map.of(), clock).cleaner(Duration.ofDays(30), false).clean();

    assertThat(store.stat(withCredentials)).isEmpty();
    assertThat(store.stat(needed)).isPresent();
    assertThat(store.stat(present)).isPresent();
  }

  @Test
  void stagingThatNoLiveRunNeedsGoesAtAnyAge() throws IOException {
    launch("usual");
    store.makeFolder("staging/Main");
    store.makeFolder("staging/left");

    cleanInBackground(Map.of());

    assertThat(store.list(Folders.STAGING)).extracting(item -> item.name).containsExactly("Main");
  }

  @Test
  void aLaunchWhoseClockIsFarBehindIsNotTakenForADeadOne() throws IOException {
    Ticker slow = Records.at(now - DAY);
    Journal beforeItsKey = Records.launch(store, AppSpec.builder("Main").key("k"), slow);
    new Keys(store).release("k", beforeItsKey.known().id());
    String beforeItsRecord = RunIds.create(slow.now());
    RunFolders.make(store, beforeItsRecord);

    platform.parts(store, Map.of(), clock).cleaner(Duration.ZERO, false).clean();

    assertThat(beforeItsKey.read().finished()).isFalse();
    assertThat(store.stat(RunIds.folder(beforeItsRecord))).isPresent();
  }

  @Test
  void cleaningThatIsNotDueCostsOneOperation() {
    cleanInBackground(Map.of());
    operations = 0;
    cleanInBackground(Map.of());
    assertThat(operations).isOne();
  }

  @Test
  void listingLiveRunsCostsTheSameHoweverManyHaveEnded() throws IOException {
    String live = launch("usual").known().id();
    List<Integer> costs = new ArrayList<>();
    for (int ended : List.of(1, 500)) {
      finishRuns(ended);
      operations = 0;
      assertThat(
              new RunReader(store)
                  .list(RunFilter.newest(9).inState(RunState.PENDING, RunState.RUNNING))
                  .runs)
          .extracting(RunStatus::id)
          .containsExactly(live);
      costs.add(operations);
    }
    assertThat(costs).containsOnly(costs.get(0));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void pagesGiveEachRunOnceWhileMoreAreLaunched(boolean onlyLive) throws IOException {
    List<String> expected = new ArrayList<>();
    Random random = new Random(1);
    for (int i = 0; i < 40; i++) {
      now += random.nextInt((int) DAY / 3);
      Journal run = launch("usual");
      boolean ended = random.nextBoolean();
      if (ended) {
        run.update(JournalRules::cancel);
      }
      if (!ended || !onlyLive) {
        expected.add(0, run.known().id());
      }
    }
    RunFilter filter =
        onlyLive ? RunFilter.newest(3).inState(RunState.PENDING) : RunFilter.newest(3);

    List<String> seen = new ArrayList<>();
    for (Optional<String> cursor = Optional.of(RunIds.AFTER_ALL);
        cursor.isPresent();
        launch("usual")) {
      RunReader.Page page = new RunReader(store).list(filter, cursor.get());
      page.runs.forEach(run -> seen.add(run.id()));
      cursor = page.cursor;
    }

    assertThat(seen).isEqualTo(expected);
  }

  private void cleanInBackground(Map<String, String> settings) {
    platform.parts(store, settings, clock).backgroundCleaner().run();
  }
}
