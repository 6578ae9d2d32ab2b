package io.yarnapp.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.TracedLaunch;
import io.yarnapp.soak.Trace;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.ContainerProcess;
import io.yarnapp.testkit.Recovery;
import io.yarnapp.testkit.StateStore;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.TokenUser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Clusters that are built otherwise than the testkit's usual one. */
@Tag("faults")
class LayoutsTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  @Test
  void runsRideOutANameNodeFailOverUnderTheFairSchedulerWithTheTimelineServiceDown()
      throws Exception {
    ClusterBuilder cluster =
        TestCluster.builder()
            .twoNameNodes()
            .setting(YarnConfiguration.RM_SCHEDULER, FairScheduler.class.getName())
            .setting("yarn.scheduler.fair.user-as-default-queue", "false")
            .setting(YarnConfiguration.TIMELINE_SERVICE_ENABLED, "true")
            // Hadoop's default, which finds the jars through the node's variables alone.
            .setting(
                "mapreduce.application.classpath",
                MRJobConfig.DEFAULT_MAPREDUCE_APPLICATION_CLASSPATH);
    try (FaultCluster site = CLUSTERS.start(cluster)) {
      List<TracedLaunch> launches = site.launchEveryWay("any", spec -> spec);
      Run printer =
          site.launcher("native-am")
              .launch(
                  AppSpec.command("sh")
                      .args(
                          "-c",
                          "echo before; until [ -e \"$0/release\" ]; do sleep 0.1; done; echo after",
                          launches.get(0).trace().folder().toString())
                      .build());
      launches.forEach(TracedLaunch::awaitWorking);
      FaultCluster.await("the first line").until(() -> !printer.stdout().isEmpty());

      site.faults.failOverNameNode();
      launches.addAll(site.launchOnBoth("after", spec -> spec));
      launches.forEach(TracedLaunch::succeed);

      launches.forEach(launch -> launch.expect(RunState.SUCCEEDED));
      assertThat(printer.await(FaultCluster.PATIENCE).succeeded()).isTrue();
      assertThat(printer.stdout()).isEqualTo("before\nafter\n");
      site.awaitQuiet();
      launches.forEach(TracedLaunch::assertStartedOnce);
      assertThatThrownBy(
              () -> site.launcher("native-am").launch(AppSpec.command("true").priority(1).build()))
          .hasMessageContaining("Fair Scheduler has no priorities");
    }
  }

  @Test
  void containersFindHadoopInAFrameworkArchiveAloneWhichAllUsersShare() throws Exception {
    ClusterBuilder cluster =
        TestCluster.builder()
            .setting(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH, "/tmp/hadoop.tar#framework")
            .setting(
                "mapreduce.application.classpath",
                Stream.of("common", "common/lib", "hdfs", "yarn", "mapreduce")
                    .map(part -> "$PWD/framework/hadoop/" + part + "/*")
                    .collect(joining(",\n  ")));
    for (String project : List.of("COMMON", "HDFS", "YARN")) {
      cluster.env("HADOOP_" + project + "_HOME", "/nonexistent");
    }
    try (FaultCluster site = CLUSTERS.start(cluster)) {
      Path folder = site.cluster.directory();
      assertThat(
              new ProcessBuilder("tar", "chf", "hadoop.tar", "-C", "hadoop/share", "hadoop")
                  .directory(folder.toFile())
                  .start()
                  .waitFor())
          .isZero();
      site.cluster
          .fileSystem()
          .moveFromLocalFile(
              new org.apache.hadoop.fs.Path(folder.resolve("hadoop.tar").toUri()),
              new org.apache.hadoop.fs.Path("/tmp"));

      List<TracedLaunch> launches = site.launchEveryWay("any", spec -> spec);
      launches.forEach(TracedLaunch::succeed);
      Run user =
          site.launcher("mapreduce")
              .launch(AppSpec.builder(TokenUser.class).args(folder.toString(), "0").build());

      launches.forEach(launch -> launch.expect(RunState.SUCCEEDED));
      assertThat(user.await(FaultCluster.PATIENCE).results()).containsEntry("nodes", "1");
      try (Stream<Path> cached = Files.walk(folder.resolve("nodes/nodemanager/local"), 5)) {
        assertThat(cached.filter(file -> file.endsWith("hadoop.tar")))
            .singleElement()
            .asString()
            .contains("/local/filecache/");
      }
    }
  }

  @Test
  void aQueueAtItsApplicationLimitStartsNothingAndLeavesTheKeyFree() throws Exception {
    try (FaultCluster site =
        CLUSTERS.start(
            TestCluster.builder()
                .setting("yarn.scheduler.capacity.root.hive.maximum-applications", "1"))) {
      for (String backend : FaultCluster.BACKENDS) {
        TracedLaunch first = site.launch(backend, "first", spec -> spec.queue("hive"));
        first.awaitWorking();
        Trace second = site.trace("second");
        second.release(0);
        AppSpec spec = second.spec().queue("hive").build();

        assertThatThrownBy(() -> site.launcher(backend).launch(spec))
            .hasMessageContainingAll("already has 1 applications", "Nothing started");
        first.succeed();
        site.awaitQuiet();
        assertThat(site.launcher(backend).launch(spec).await(FaultCluster.PATIENCE).succeeded())
            .isTrue();
        site.awaitQuiet();
        assertThat(second.starts()).hasSize(1);
      }
    }
  }

  @Test
  void aNodeThatDiesWithTheResourceManagerOrADataNodeThatRestartsHoldsUpNoRun() throws Exception {
    try (FaultCluster site =
        CLUSTERS.start(
            TestCluster.builder()
                .recovery(Recovery.WORK_PRESERVING, StateStore.LEVELDB)
                .labelledNode("far"))) {
      TracedLaunch far =
          site.launch(
              "native-am", "far", spec -> spec.placement(Placement.SEPARATE).nodeLabel("far"));
      Run printer =
          site.launcher("native-am")
              .launch(
                  AppSpec.command("sh")
                      .args("-c", "echo $YARNAPP_ATTEMPT; [ $YARNAPP_ATTEMPT = 2 ] || sleep 200")
                      .restarts(1)
                      .build());
      far.awaitWorking();
      FaultCluster.await("the first line").until(() -> !printer.stdout().isEmpty());
      List<ContainerProcess> victims =
          List.of(
              site.faults.containers(far.applicationId()).get(1),
              site.faults.containers(printer.status().applicationId()).get(0));

      site.faults.resourceManager().kill();
      site.faults.labelledNodeManager().kill();
      site.faults.dataNode().kill();
      victims.forEach(ContainerProcess::kill);
      site.faults.dataNode().start();
      site.faults.resourceManager().start();

      assertThat(far.expect(RunState.LOST).message()).contains("silent");
      assertThat(printer.await(FaultCluster.PATIENCE).attempts()).isEqualTo(2);
      assertThat(printer.stdout()).isEqualTo("1\n2\n");
    }
  }
}
