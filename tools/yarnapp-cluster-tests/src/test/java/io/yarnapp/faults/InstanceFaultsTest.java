package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.TracedLaunch;
import io.yarnapp.internal.Settings;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.Recovery;
import io.yarnapp.testkit.StateStore;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Faults that meet arrays half-way, and groups while they run or gather. */
@Tag("faults")
class InstanceFaultsTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static FaultCluster start(ClusterBuilder cluster) throws IOException {
    // Too few runs to repay the making of an archive.
    return CLUSTERS.start(cluster.setting(Settings.SHORTCUTS_OFF, "class-archive"));
  }

  /**
   * Returns an array of each kind, with instances 0 and 1 done, 2 and 3 at work, and 4 and 5 to
   * come.
   */
  private static List<TracedLaunch> halfWay(FaultCluster site, int restarts) throws IOException {
    UnaryOperator<AppSpec.Builder> array =
        spec -> spec.instances(6).parallelism(2).restarts(restarts);
    List<TracedLaunch> launches = new ArrayList<>(site.launchOnBoth("array", array));
    launches.add(site.launch("native-am", "pooled", spec -> array.apply(spec).pool("short")));
    launches.forEach(launch -> release(launch, 0, 1));
    launches.forEach(launch -> awaitWorking(launch, 1, 2, 3));
    return launches;
  }

  private static void release(TracedLaunch launch, int... instances) {
    IntStream.of(instances).forEach(number -> launch.trace().instance(number).release(0));
  }

  private static void awaitWorking(TracedLaunch launch, int starts, int... instances) {
    IntStream.of(instances)
        .forEach(number ->
            new TracedLaunch(launch.trace().instance(number), launch.launch())
                .awaitWorking(starts));
  }

  private static List<Integer> starts(TracedLaunch launch, int instances) {
    return IntStream.range(0, instances)
        .mapToObj(number -> launch.trace().instance(number).starts().size())
        .toList();
  }

  private static void killMaster(FaultCluster site, TracedLaunch launch) {
    site.faults.containers(launch.applicationId()).get(0).kill();
  }

  private static void killWorker(FaultCluster site, TracedLaunch launch, int instance) {
    List<RunStatus.Attempt> history = launch.run().instance(instance).status().history();
    site.faults.containers().stream()
        .filter(container ->
            container.id().toString().equals(history.get(history.size() - 1).containerId()))
        .findAny()
        .orElseThrow()
        .kill();
  }

  @Test
  void anArrayWhoseMasterIsKilledCarriesOnAndStartsNothingTwice() throws Exception {
    try (FaultCluster site = start(TestCluster.builder())) {
      List<TracedLaunch> launches = halfWay(site, 0);
      launches.forEach(launch -> launch.trace().instance(4).release(3));
      launches.forEach(launch -> release(launch, 5));

      launches.forEach(launch -> killMaster(site, launch));

      for (TracedLaunch launch : launches) {
        assertThat(launch.expect(RunState.LOST).message())
            .contains("3 of 6 instances succeeded; LOST: 2-3; FAILED: 4");
        assertThat(starts(launch, 6)).containsOnly(1);
      }
      site.launcher("native-am").stopPool("short");
      site.awaitQuiet();
      site.awaitNoStaging();
    }
  }

  static Stream<Recovery> recoveries() {
    return Repeats.of(List.of(Recovery.OFF), List.of(Recovery.WORK_PRESERVING));
  }

  @ParameterizedTest
  @MethodSource("recoveries")
  void instancesRestartAloneOrAsAGroupAfterALostWorkerAndAResourceManagersRestart(Recovery recovery)
      throws Exception {
    try (FaultCluster site =
        start(TestCluster.builder().recovery(recovery, StateStore.LOCAL_DISK))) {
      TracedLaunch group =
          site.launch("native-am", "group", spec -> spec.instances(2).together(true).restarts(3));
      List<TracedLaunch> arrays = halfWay(site, 2);
      awaitWorking(group, 1, 0, 1);

      arrays.forEach(launch -> killWorker(site, launch, 2));
      killWorker(site, group, 1);
      arrays.forEach(launch -> awaitWorking(launch, 2, 2));
      awaitWorking(group, 2, 0, 1);
      assertThat(group.run().status().history().get(0).message().orElseThrow())
          .contains("LOST: 1; CANCELLED: 0", "first cause was instance 1");

      site.faults.resourceManager().kill();
      site.faults.resourceManager().start();
      int lost = recovery == Recovery.OFF ? 1 : 0;
      if (lost == 0) {
        killMaster(site, group);
      } else {
        arrays.forEach(launch -> awaitWorking(launch, 3, 2));
        arrays.forEach(launch -> awaitWorking(launch, 2, 3));
      }
      awaitWorking(group, 3, 0, 1);

      release(group, 0, 1);
      arrays.forEach(launch -> release(launch, 2, 3, 4, 5));
      for (TracedLaunch array : arrays) {
        array.expect(RunState.SUCCEEDED);
        assertThat(starts(array, 6))
            .as(array.trace().key())
            .containsExactly(1, 1, 2 + lost, 1 + lost, 1, 1);
      }
      group.expect(RunState.SUCCEEDED);
      assertThat(group.trace().instance(0).starts())
          .containsExactly("fresh", "saved by 1", "saved by 2");
    }
  }

  @Test
  void groupsThatEachHoldAPartGiveWayAndOneThatCanNeverFitIsRefused() throws Exception {
    try (FaultCluster site =
        start(
            TestCluster.builder()
                .setting("yarn.nodemanager.resource.memory-mb", "8192")
                // One container a second, for the two queues in turn.
                .setting("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "1000")
                .setting("yarn.scheduler.capacity.schedule-asynchronously.enable", "false")
                .setting(
                    "yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled",
                    "false"))) {
      AppSpec.Builder large = AppSpec.command("true").instances(8).together(true);
      assertThatThrownBy(() -> site.launcher("native-am").launch(large.build()))
          .hasMessageContainingAll(
              "at most 8 GiB, which is room for 7", "startTimeout()", "Nothing started");
      assertThatThrownBy(() ->
              site.launcher("native-am")
                  .launch(large.build().toBuilder().instances(2).queue("narrow").build()))
          .hasMessageContaining("the queue narrow has at most 2 GiB, which is room for 1");

      List<TracedLaunch> groups = new ArrayList<>();
      for (String queue : List.of("default", "hive")) {
        groups.add(
            site.launch("native-am", queue, spec -> spec.instances(5).together(true).queue(queue)));
      }
      groups.forEach(group -> release(group, 0, 1, 2, 3, 4));
      FaultCluster.await("a group to give way")
          .pollInterval(Duration.ofMillis(300))
          .until(() ->
              groups.stream()
                  .anyMatch(group ->
                      group.run().status().waitingFor().orElse("").contains("given back")));
      for (TracedLaunch group : groups) {
        group.expect(RunState.SUCCEEDED);
        assertThat(starts(group, 5)).containsOnly(1);
      }

      Outcome waited =
          site.launcher("native-am")
              .launch(large.startTimeout(Duration.ofSeconds(5)).build())
              .await();
      assertThat(waited.state()).isEqualTo(RunState.TIMED_OUT);
      assertThat(waited.attempts()).isZero();
    }
  }
}
