package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.TracedLaunch;
import io.yarnapp.internal.Settings;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.Faults;
import io.yarnapp.testkit.Recovery;
import io.yarnapp.testkit.StateStore;
import io.yarnapp.testkit.TestCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One SIGKILL of the ResourceManager meets runs of both backends in every phase of their life. */
@Tag("faults")
class RestartTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  static Stream<Arguments> restarts() {
    return Repeats.of(
        List.of(
            Arguments.of(Recovery.WORK_PRESERVING, StateStore.HDFS, Placement.SEPARATE),
            Arguments.of(Recovery.APPLICATIONS, StateStore.LOCAL_DISK, Placement.SHARED),
            Arguments.of(Recovery.OFF, StateStore.HDFS, Placement.SHARED)),
        List.of(
            Arguments.of(Recovery.WORK_PRESERVING, StateStore.LEVELDB, Placement.SHARED),
            Arguments.of(Recovery.WORK_PRESERVING, StateStore.LOCAL_DISK, Placement.SHARED),
            Arguments.of(Recovery.WORK_PRESERVING, StateStore.ZOOKEEPER, Placement.SHARED),
            Arguments.of(Recovery.APPLICATIONS, StateStore.HDFS, Placement.SHARED),
            Arguments.of(Recovery.APPLICATIONS, StateStore.LEVELDB, Placement.SEPARATE),
            Arguments.of(Recovery.APPLICATIONS, StateStore.ZOOKEEPER, Placement.SHARED),
            Arguments.of(Recovery.OFF, StateStore.HDFS, Placement.SEPARATE)));
  }

  @ParameterizedTest
  @MethodSource("restarts")
  void onlyAWorkPreservingRestartLeavesRunningProgramsAlone(
      Recovery recovery, StateStore store, Placement placement) throws Exception {
    meetEveryPhase(
        TestCluster.builder().recovery(recovery, store),
        recovery == Recovery.WORK_PRESERVING,
        placement,
        faults -> {
          faults.resourceManager().kill();
          faults.resourceManager().start();
        });
  }

  @Test
  void failOverDisturbsNothing() throws Exception {
    meetEveryPhase(
        TestCluster.builder().highAvailability(), true, Placement.SHARED, Faults::failOver);
  }

  private static void meetEveryPhase(
      ClusterBuilder cluster, boolean preserving, Placement placement, Consumer<Faults> fault)
      throws Exception {
    // Too few runs to repay the making of an archive.
    cluster.setting(Settings.SHORTCUTS_OFF, "class-archive");
    // 8 GiB for ApplicationMasters: one large one holds the queue, and then the rest start at once.
    cluster.setting("yarn.scheduler.capacity.root.narrow.maximum-am-resource-percent", "0.25");
    try (FaultCluster site = CLUSTERS.start(cluster)) {
      TracedLaunch blocker =
          site.launch(
              "native-am",
              "blocker",
              spec -> spec.queue("narrow").placement(Placement.SHARED).memory(Size.parse("7g")));
      List<TracedLaunch> running =
          new ArrayList<>(site.launchOnBoth("running", spec -> spec.placement(placement)));
      running.add(blocker);
      List<TracedLaunch> restartable =
          preserving
              ? List.of()
              : site.launchOnBoth("restartable", spec -> spec.placement(placement).restarts(1));
      List<TracedLaunch> ended = site.launchOnBoth("ended", spec -> spec.placement(placement));
      all(running, restartable, ended).forEach(TracedLaunch::awaitWorking);
      List<TracedLaunch> queued =
          site.launchOnBoth("queued", spec -> spec.queue("narrow").placement(placement));
      queued.forEach(TracedLaunch::run);

      ended.forEach(launch -> launch.trace().release(7));
      FaultCluster.await("programs to end")
          .until(() -> ended.stream().noneMatch(launch -> launch.trace().ends().isEmpty()));
      List<TracedLaunch> submitted = site.launchOnBoth("submitted", spec -> spec.queue("narrow"));
      // The record is written just before the submission is sent.
      FaultCluster.await("a launch to reach YARN")
          .pollInterval(Duration.ofMillis(1))
          .until(() ->
              submitted.stream()
                  .allMatch(
                      launch -> site.launcher("native-am").find(launch.trace().key()).isPresent()));
      assertThat(all(queued, submitted)).allMatch(launch -> launch.trace().starts().isEmpty());
      fault.accept(site.faults);

      all(queued, submitted).forEach(TracedLaunch::succeed);
      if (preserving) {
        running.forEach(launch -> awaitRegistered(site, launch));
        running.forEach(TracedLaunch::succeed);
      }
      running.forEach(launch -> launch.expect(preserving ? RunState.SUCCEEDED : RunState.LOST));
      restartable.forEach(launch -> launch.awaitWorking(2));
      restartable.forEach(launch -> launch.trace().releaseStart(2, 0));
      all(queued, submitted, restartable).forEach(launch -> launch.expect(RunState.SUCCEEDED));
      ended.forEach(launch -> assertThat(launch.expect(RunState.FAILED).exitCode()).hasValue(7));
      if (preserving) {
        assertContainerIdsHaveAnEpoch(site);
      }
      site.awaitQuiet();
      all(running, ended, queued, submitted).forEach(TracedLaunch::assertStartedOnce);
      restartable.forEach(TracedLaunch::assertRestartedFromItsCheckpoint);
      site.awaitNoStaging();
    }
  }

  private static void assertContainerIdsHaveAnEpoch(FaultCluster site) throws Exception {
    AppSpec spec = AppSpec.command("printenv").args("CONTAINER_ID").build();
    for (String backend : FaultCluster.BACKENDS) {
      Run run = site.launcher(backend).launch(spec);
      assertThat(run.await(FaultCluster.PATIENCE).state()).isEqualTo(RunState.SUCCEEDED);
      assertThat(run.stdout()).startsWith("container_e");
    }
  }

  /** A recovered application is only ACCEPTED until its ApplicationMaster has come back. */
  private static void awaitRegistered(FaultCluster site, TracedLaunch launch) {
    ApplicationId id = ApplicationId.fromString(launch.applicationId());
    FaultCluster.await(launch.trace().key() + " to register again")
        .until(() ->
            site.cluster.yarnClient().getApplicationReport(id).getYarnApplicationState()
                == YarnApplicationState.RUNNING);
  }

  @SafeVarargs
  private static List<TracedLaunch> all(List<TracedLaunch>... groups) {
    List<TracedLaunch> all = new ArrayList<>();
    for (List<TracedLaunch> group : groups) {
      all.addAll(group);
    }
    return all;
  }
}
