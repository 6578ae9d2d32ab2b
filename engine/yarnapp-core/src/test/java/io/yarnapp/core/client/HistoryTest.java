package io.yarnapp.core.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.files.Cache;
import io.yarnapp.core.files.Parcel;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.LiveRuns;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.record.RunFolders;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.Shipment;
import io.yarnapp.core.store.Folders;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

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
  private final Platform platform = new SimulatedPlatform(null, null, store, null);

  private Journal launch(String jar) throws IOException {
    String key = "key " + ++now;
    String location = new Cache(store).put(Parcel.of(jar.getBytes(UTF_8), ".jar"));
    return Records.launch(
        store,
        AppSpec.builder("Main").key(key),
        clock,
        new Shipment(Shipment.Kind.JAR, "", location));
  }

  private void finishRuns(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      launch("usual").update(Rules::cancel);
    }
  }

  private int operationsToClean(int old, int young) throws IOException {
    finishRuns(old);
    now += 10 * DAY;
    finishRuns(young);
    operations = 0;
    assertThat(new Cleaner(store, platform, clock, Duration.ofDays(5), false).clean().runs())
        .isEqualTo(old);
    int spent = operations;
    now += DAY;
    new Cleaner(store, platform, clock, Duration.ZERO, false).clean();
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
    ended.update(Rules::cancel);
    now += 6 * DAY;
    upkeep(Map.of());
    assertThat(store.list(Folders.CACHE)).filteredOn(item -> item.name.endsWith(".jar")).hasSize(2);

    now += 2 * DAY;
    upkeep(Map.of());
    assertThat(store.stat(live.known().shipments.get(0).location)).isPresent();
    assertThat(store.stat(ended.known().shipments.get(0).location)).isEmpty();
    assertThat(Journal.open(store, ended.known().id, clock)).isPresent();

    upkeep(Map.of("yarnapp.retention", "7d"));
    assertThat(Journal.open(store, ended.known().id, clock)).isEmpty();
    assertThat(new Keys(store).holder(ended.known().spec.key().orElseThrow())).isEmpty();
    assertThat(Journal.open(store, live.known().id, clock)).isPresent();
  }

  @Test
  void aRunWhoseLaunchDiedBeforeItHadItsKeyIsEndedAndOneThatHasItIsNot() throws IOException {
    Journal keyed = launch("usual");
    Journal orphan = launch("usual");
    new Keys(store).release(orphan.known().spec.key().orElseThrow(), orphan.known().id);
    upkeep(Map.of());
    assertThat(orphan.read().finished()).isFalse();

    now += DAY;
    upkeep(Map.of());
    assertThat(orphan.read().refused()).isTrue();
    assertThat(LiveRuns.ids(store)).containsExactly(keyed.known().id);
  }

  @Test
  void theSiteFilesOfFormat1GoAtAnyAgeOnceNoRunNeedsThem() throws IOException {
    String withCredentials = new Cache(store).put(Parcel.of(new byte[1], ".xml"));
    String needed = new Cache(store).put(Parcel.of(new byte[2], ".xml"));
    String present = new Cache(store).put(Parcel.of(new byte[3], ".site.xml"));
    Records.launch(
        store, AppSpec.builder("Main"), clock, new Shipment(Shipment.Kind.ENGINE, "", needed));

    new Cleaner(store, platform, clock, Duration.ofDays(30), false).clean();

    assertThat(store.stat(withCredentials)).isEmpty();
    assertThat(store.stat(needed)).isPresent();
    assertThat(store.stat(present)).isPresent();
  }

  @Test
  void stagingThatNoLiveRunNeedsGoesAtAnyAge() throws IOException {
    launch("usual");
    store.makeFolder("staging/Main");
    store.makeFolder("staging/left");

    upkeep(Map.of());

    assertThat(store.list(Folders.STAGING)).extracting(item -> item.name).containsExactly("Main");
  }

  @Test
  void aLaunchWhoseClockIsFarBehindIsNotTakenForADeadOne() throws IOException {
    Ticker slow = Records.at(now - DAY);
    Journal beforeItsKey = Records.launch(store, AppSpec.builder("Main").key("k"), slow);
    new Keys(store).release("k", beforeItsKey.known().id);
    String beforeItsRecord = RunIds.create(slow.now());
    RunFolders.make(store, beforeItsRecord);

    new Cleaner(store, platform, clock, Duration.ZERO, false).clean();

    assertThat(beforeItsKey.read().finished()).isFalse();
    assertThat(store.stat(RunIds.folder(beforeItsRecord))).isPresent();
  }

  @Test
  void upkeepThatIsNotDueCostsOneOperation() {
    upkeep(Map.of());
    operations = 0;
    upkeep(Map.of());
    assertThat(operations).isOne();
  }

  private void upkeep(Map<String, String> settings) {
    new Upkeep(store, platform, new Timings(settings), clock).run();
  }
}
