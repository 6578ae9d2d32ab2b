package io.yarnapp.core.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.store.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One launcher, and runs that hang at different points. */
@Execution(ExecutionMode.CONCURRENT)
class RunWatcherTest {
  private final MemoryStore store = new MemoryStore(Ticker.SYSTEM);
  private final CountDownLatch hanging = new CountDownLatch(1);
  private final Semaphore release = new Semaphore(0);
  private final List<String> submitted = new CopyOnWriteArrayList<>();

  private final SimulatedCluster silentCluster =
      new SimulatedCluster(null, null, store, null) {
        @Override
        public Map<String, DispatchReport> live() {
          hang();
          return Map.of();
        }
      };

  private final SimulatedCluster cluster =
      new SimulatedCluster(null, null, store, null) {
        @Override
        public Dispatcher of(Workload run) {
          return run.spec().name().equals("cluster") ? silentCluster : this;
        }

        @Override
        public DispatchReport report(String application) {
          if (application.equals("report")) {
            hang();
          }
          return new DispatchReport(
              application.startsWith("app-")
                  ? DispatchReport.Phase.LIVE
                  : DispatchReport.Phase.ENDED,
              "");
        }

        @Override
        public void submit(Journal journal, AppSpec given) {
          submitted.add(given.name());
          if (given.name().equals("submission")) {
            hang();
          }
        }
      };

  private void hang() {
    hanging.countDown();
    release.acquireUninterruptibly();
  }

  private Journal run(String name) throws IOException {
    return Records.launch(store, AppSpec.command(name), Ticker.SYSTEM);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cluster", "report", "submission"})
  void aRunThatHangsHoldsUpNoOtherAndStillGetsItsOutcome(String whatHangs) throws Exception {
    try (LauncherThreads threads = new LauncherThreads()) {
      RunWatcher watcher =
          new RunWatcher(cluster.parts(store, Map.of(), Ticker.SYSTEM), threads, notice -> {});
      Journal slow = run(whatHangs);
      WatchedRun watched = watcher.watch(slow);
      hanging.await();

      watcher.watch(run("other"));
      Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> submitted.contains("other"));
      Journal.open(store, slow.known().id(), Ticker.SYSTEM)
          .orElseThrow()
          .update(JournalRules::cancel);

      assertThat(watched.outcome.get().state()).isEqualTo(RunState.CANCELLED);
      assertThat(submitted).doesNotHaveDuplicates();
      release.release(100);
    }
  }
}
