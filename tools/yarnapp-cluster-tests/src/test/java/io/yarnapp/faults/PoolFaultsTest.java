package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.PoolSpec;
import io.yarnapp.RunState;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.TracedLaunch;
import io.yarnapp.internal.Settings;
import io.yarnapp.soak.Trace;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.ContainerProcess;
import io.yarnapp.testkit.Recovery;
import io.yarnapp.testkit.StateStore;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each fault meets a pool whose two workers are busy, with a backlog behind them. */
@Tag("faults")
class PoolFaultsTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static FaultCluster start(ClusterBuilder cluster) throws IOException {
    // Too few runs to repay the making of an archive.
    return CLUSTERS.start(cluster.setting(Settings.SHORTCUTS_OFF, "class-archive"));
  }

  @ParameterizedTest
  @EnumSource(Recovery.class)
  void onlyAWorkPreservingRestartLeavesThePoolAloneAndNoneCostsAWaitingRunAStart(Recovery recovery)
      throws Exception {
    try (FaultCluster site =
        start(TestCluster.builder().recovery(recovery, StateStore.LOCAL_DISK))) {
      BusyPool pool = new BusyPool(site, spec -> spec);
      site.faults.resourceManager().kill();
      site.faults.resourceManager().start();
      if (recovery == Recovery.WORK_PRESERVING) {
        pool.expectNoLoss();
      } else {
        pool.expectBothLost();
      }
      pool.stop();
    }
  }

  @Test
  void thePoolOutlivesItsWorkersItsMasterItsNodesAndAnOutage() throws Exception {
    try (FaultCluster site =
        start(
            TestCluster.builder()
                .recovery(Recovery.WORK_PRESERVING, StateStore.LOCAL_DISK)
                .labelledNode("fast"))) {
      BusyPool pool = new BusyPool(site, spec -> spec);
      pool.workers().forEach(ContainerProcess::kill);
      pool.expectBothLost();

      pool = new BusyPool(site, spec -> spec);
      String application = pool.application();
      site.faults.containers(application).get(0).kill();
      pool.expectBothLost();

      pool = new BusyPool(site, spec -> spec);
      assertThat(pool.application()).isEqualTo(application);
      site.faults.resourceManager().kill();
      pool.expectNoLoss();
      site.faults.resourceManager().start();
      pool.stop();

      pool = new BusyPool(site, spec -> spec);
      site.faults.nodeManager().kill();
      site.faults.containers().forEach(ContainerProcess::kill);
      site.faults.nodeManager().start();
      pool.expectBothLost();
      pool.stop();

      // The ResourceManager waits ten minutes for a node that stays away, and the master must not.
      pool = new BusyPool(site, spec -> spec.nodeLabel("fast"));
      site.faults.labelledNodeManager().kill();
      pool.workers().forEach(ContainerProcess::kill);
      assertThat(pool.once.expect(RunState.LOST).message()).contains("does not vouch");
      site.faults.labelledNodeManager().start();
      pool.expectBothLost();
      pool.stop();
    }
  }

  @Test
  void preemptionTakesIdleWorkersInPlaceOfABusyOne() throws Exception {
    String preemption = "yarn.resourcemanager.monitor.capacity.preemption.";
    try (FaultCluster site =
        start(
            TestCluster.builder()
                .setting("yarn.nodemanager.resource.memory-mb", "5120")
                .setting("yarn.resourcemanager.scheduler.monitor.enable", "true")
                .setting(preemption + "monitoring_interval", "500")
                .setting(preemption + "total_preemption_per_round", "1")
                // Only the pool's own giving can make room in time.
                .setting(preemption + "max_wait_before_kill", "600000"))) {
      List<TracedLaunch> runs = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        runs.add(site.launch("native-am", "pooled", spec -> spec.pool("short")));
        runs.get(i).awaitWorking();
      }
      // YARN asks for the youngest container first.
      TracedLaunch youngest = runs.remove(3);
      runs.forEach(TracedLaunch::succeed);
      FaultCluster.await("idle workers")
          .until(() -> site.launcher("native-am").pools().get(0).running().size() == 1);

      TracedLaunch other = site.launch("native-am", "other", spec -> spec.queue("hive"));
      other.awaitWorking();

      assertThat(site.launcher("native-am").pools().get(0).workers()).isBetween(1, 3);
      youngest.succeed();
      youngest.expect(RunState.SUCCEEDED);
      youngest.assertStartedOnce();
    }
  }

  private static final class BusyPool {
    private final FaultCluster site;
    private final TracedLaunch once;
    private final TracedLaunch restartable;
    private final List<TracedLaunch> backlog = new ArrayList<>();
    private final Trace unattended;

    BusyPool(FaultCluster site, UnaryOperator<AppSpec.Builder> shape) throws IOException {
      this.site = site;
      site.launcher("native-am")
          .startPool(
              PoolSpec.named("short")
                  .workers(2)
                  .model(shape.apply(AppSpec.command("true")).build()));
      once = site.launch("native-am", "once", spec -> spec.pool("short"));
      restartable = site.launch("native-am", "restartable", spec -> spec.pool("short").restarts(1));
      once.awaitWorking();
      restartable.awaitWorking();
      backlog.add(site.launch("native-am", "waiting", spec -> spec.pool("short")));
      backlog.add(
          site.launch(
              "native-am", "secret", spec -> spec.pool("short").secret("password", "hush")));
      backlog.forEach(TracedLaunch::run);
      backlog.forEach(TracedLaunch::succeed);
      unattended = site.trace("unattended");
      unattended.release(0);
      try (Launcher brief = Launcher.open("native-am", site.settings())) {
        brief.launch(unattended.spec().pool("short").build());
      }
      assertThat(site.launcher("native-am").pools())
          .singleElement()
          .matches(pool -> pool.backlog() == 3);
    }

    String application() {
      return once.applicationId();
    }

    List<ContainerProcess> workers() {
      return site.faults.containers(application()).stream().skip(1).toList();
    }

    void expectNoLoss() {
      for (TracedLaunch running : List.of(once, restartable)) {
        running.succeed();
        running.expect(RunState.SUCCEEDED);
        running.assertStartedOnce();
      }
      expectTheBacklogToRun();
    }

    void expectBothLost() {
      once.expect(RunState.LOST);
      restartable.awaitWorking(2);
      restartable.trace().releaseStart(2, 0);
      restartable.expect(RunState.SUCCEEDED);
      expectTheBacklogToRun();
      once.assertStartedOnce();
      restartable.assertRestartedFromItsCheckpoint();
    }

    private void expectTheBacklogToRun() {
      backlog.forEach(launch -> assertThat(launch.expect(RunState.SUCCEEDED).attempts()).isOne());
      FaultCluster.await("the run that no client follows")
          .until(() -> !unattended.ends().isEmpty());
      backlog.forEach(TracedLaunch::assertStartedOnce);
      assertThat(unattended.starts()).containsExactly("fresh");
    }

    void stop() throws IOException {
      site.launcher("native-am").stopPool("short");
      site.awaitQuiet();
      assertThat(
              site.cluster
                  .fileSystem()
                  .globStatus(
                      new org.apache.hadoop.fs.Path(".yarnapp/pools/{application*,names/*}")))
          .isEmpty();
    }
  }
}
