package io.yarnapp.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Outcome;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.bench.soak.Trace;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.ContainerProcess;
import io.yarnapp.testkit.Recovery;
import io.yarnapp.testkit.StateStore;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.TokenUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.apache.hadoop.yarn.util.resource.DominantResourceCalculator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Clusters that are built otherwise than the testkit's usual one. */
@Tag("faults")
class LayoutsTest {
  private static List<Subject> launchEveryWay(Stage stage) throws IOException {
    List<Subject> subjects = new ArrayList<>();
    for (Placement placement : List.of(Placement.SHARED, Placement.SEPARATE)) {
      subjects.addAll(stage.launchOnBoth("any", spec -> spec.placement(placement)));
    }
    return subjects;
  }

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
    try (Stage stage = new Stage(cluster)) {
      List<Subject> subjects = launchEveryWay(stage);
      Run printer =
          stage
              .launcher("native-am")
              .launch(
                  AppSpec.command("sh")
                      .args(
                          "-c",
                          "echo before; until [ -e \"$0/release\" ]; do sleep 0.1; done; echo after",
                          subjects.get(0).trace().folder().toString())
                      .build());
      subjects.forEach(Subject::awaitWorking);
      Stage.await("the first line").until(() -> !printer.stdout().isEmpty());

      stage.faults.failOverNameNode();
      subjects.addAll(stage.launchOnBoth("after", spec -> spec));
      subjects.forEach(Subject::succeed);

      subjects.forEach(subject -> subject.expect(RunState.SUCCEEDED));
      assertThat(printer.await(Stage.PATIENCE).succeeded()).isTrue();
      assertThat(printer.stdout()).isEqualTo("before\nafter\n");
      stage.awaitQuiet();
      subjects.forEach(Subject::assertStartedOnce);
      assertThatThrownBy(
              () -> stage.launcher("native-am").launch(AppSpec.command("true").priority(1).build()))
          .hasMessageContaining("Fair Scheduler has no priorities");
    }
  }

  @Test
  void containersFindHadoopInAFrameworkArchiveAlone() throws Exception {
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
    try (Stage stage = new Stage(cluster)) {
      Path folder = stage.cluster.directory();
      assertThat(
              new ProcessBuilder("tar", "chf", "hadoop.tar", "-C", "hadoop/share", "hadoop")
                  .directory(folder.toFile())
                  .start()
                  .waitFor())
          .isZero();
      stage
          .cluster
          .fileSystem()
          .moveFromLocalFile(
              new org.apache.hadoop.fs.Path(folder.resolve("hadoop.tar").toUri()),
              new org.apache.hadoop.fs.Path("/tmp"));

      List<Subject> subjects = launchEveryWay(stage);
      subjects.forEach(Subject::succeed);
      Run user =
          stage
              .launcher("mapreduce")
              .launch(AppSpec.builder(TokenUser.class).args(folder.toString(), "0").build());

      subjects.forEach(subject -> subject.expect(RunState.SUCCEEDED));
      assertThat(user.await(Stage.PATIENCE).results()).containsEntry("nodes", "1");
    }
  }

  @Test
  void finalKeysQuotasAndQueueLimitsAreHonouredOrNamed() throws Exception {
    ClusterBuilder cluster =
        TestCluster.builder()
            .resourceType("gadget", 8)
            .setting(
                "yarn.scheduler.capacity.root.hive.maximum-allocation",
                "memory-mb=8192,vcores=4,gadget=1");
    try (Stage stage = new Stage(cluster)) {
      for (String backend : Stage.BACKENDS) {
        Outcome greedy =
            stage
                .launcher(backend)
                .launch(AppSpec.command("true").queue("hive").resource("gadget", 2).build())
                .await(Stage.PATIENCE);
        assertThat(greedy.state()).isEqualTo(RunState.FAILED);
        assertThat(greedy.message()).contains("gadget");
      }

      makeFinal(stage, MRJobConfig.JOB_UBERTASK_ENABLE, "false");
      makeFinal(stage, "fs.defaultFS", "\n  " + stage.cluster.fileSystem().getUri() + "/\n");
      makeFinal(stage, MRJobConfig.MR_AM_LOG_LEVEL, "INFO");
      Run run =
          stage
              .launcher("mapreduce")
              .launch(AppSpec.command("printenv").args("CONTAINER_ID").build());
      assertThat(run.await(Stage.PATIENCE).succeeded()).isTrue();
      assertThat(run.stdout()).endsWith("_000002\n");
      makeFinal(stage, MRJobConfig.MR_AM_STAGING_DIR, "/user");
      assertThatThrownBy(() -> stage.launcher("mapreduce").launch(AppSpec.command("true").build()))
          .hasMessageContainingAll(
              MRJobConfig.MR_AM_STAGING_DIR, "final", "native-am", "Nothing started");

      stage.awaitQuiet();
      try (DistributedFileSystem hdfs =
          (DistributedFileSystem) stage.cluster.fileSystem("hadoop")) {
        hdfs.setQuota(stage.cluster.fileSystem().getHomeDirectory(), Long.MAX_VALUE, 50 << 20);
      }
      Outcome noisy =
          stage
              .launcher("native-am")
              .launch(AppSpec.command("head").args("-c", "100000000", "/dev/zero").build())
              .await(Stage.PATIENCE);
      assertThat(noisy.message()).contains("succeeded", "output is incomplete", "quota");
      Path large = Files.write(stage.cluster.directory().resolve("large"), new byte[20 << 20]);
      assertThatThrownBy(
              () -> stage.launcher("native-am").launch(AppSpec.command("true").file(large).build()))
          .isInstanceOf(LaunchException.class)
          .hasMessageContainingAll("quota", "Nothing started");
    }
  }

  @Test
  void aQueueAtItsApplicationLimitStartsNothingAndLeavesTheKeyFree() throws Exception {
    try (Stage stage =
        new Stage(
            TestCluster.builder()
                .setting("yarn.scheduler.capacity.root.hive.maximum-applications", "1"))) {
      for (String backend : Stage.BACKENDS) {
        Subject first = stage.launch(backend, "first", spec -> spec.queue("hive"));
        first.awaitWorking();
        Trace second = stage.trace("second");
        second.release(0);
        AppSpec spec = second.spec().queue("hive").build();

        assertThatThrownBy(() -> stage.launcher(backend).launch(spec))
            .hasMessageContainingAll("already has 1 applications", "Nothing started");
        first.succeed();
        stage.awaitQuiet();
        assertThat(stage.launcher(backend).launch(spec).await(Stage.PATIENCE).succeeded()).isTrue();
        stage.awaitQuiet();
        assertThat(second.starts()).hasSize(1);
      }
    }
  }

  /**
   * Changes the files that launchers and containers read, and saves them with a byte-order mark.
   */
  private static void makeFinal(Stage stage, String name, String value) throws IOException {
    Path file = stage.cluster.confDir().resolve("mapred-site.xml");
    Files.writeString(
        file,
        "\uFEFF"
            + Files.readString(file)
                .replace("\uFEFF", "")
                .replace(
                    "</configuration>",
                    "<property><name>"
                        + name
                        + "</name><value>"
                        + value
                        + "</value><final>true</final></property></configuration>"));
    stage.closeLaunchers();
  }

  @Test
  void aNodeThatDiesWithTheResourceManagerOrADataNodeThatRestartsHoldsUpNoRun() throws Exception {
    try (Stage stage =
        new Stage(
            TestCluster.builder()
                .recovery(Recovery.WORK_PRESERVING, StateStore.LEVELDB)
                .labelledNode("far"))) {
      Subject far =
          stage.launch(
              "native-am", "far", spec -> spec.placement(Placement.SEPARATE).nodeLabel("far"));
      Run printer =
          stage
              .launcher("native-am")
              .launch(
                  AppSpec.command("sh")
                      .args("-c", "echo $YARNAPP_ATTEMPT; [ $YARNAPP_ATTEMPT = 2 ] || sleep 200")
                      .restarts(1)
                      .build());
      far.awaitWorking();
      Stage.await("the first line").until(() -> !printer.stdout().isEmpty());
      List<ContainerProcess> victims =
          List.of(
              stage.faults.containers(far.applicationId()).get(1),
              stage.faults.containers(printer.status().applicationId()).get(0));

      stage.faults.resourceManager().kill();
      stage.faults.labelledNodeManager().kill();
      stage.faults.dataNode().kill();
      victims.forEach(ContainerProcess::kill);
      stage.faults.dataNode().start();
      stage.faults.resourceManager().start();

      assertThat(far.expect(RunState.LOST).message()).contains("silent");
      assertThat(printer.await(Stage.PATIENCE).attempts()).isEqualTo(2);
      assertThat(printer.stdout()).isEqualTo("1\n2\n");
    }
  }
}
