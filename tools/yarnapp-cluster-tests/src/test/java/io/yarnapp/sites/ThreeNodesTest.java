package io.yarnapp.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.Shell;
import io.yarnapp.harness.TracedLaunch;
import io.yarnapp.testkit.ContainerProcess;
import io.yarnapp.testkit.Daemon;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A small cluster that keeps one replica by default, and loses parts. */
@Tag("sites")
class ThreeNodesTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static final int MASTER_EXPIRY_SECONDS = 18;
  private static final Duration LOSS_PATIENCE = Duration.ofMinutes(3);

  /** Its first attempt prints a line at the file "print" and another at "end", and then ends. */
  private static final String PRINTER =
      "await() { until [ -e \"$0/$1\" ]; do sleep 0.1; done; };"
          + " if [ $YARNAPP_ATTEMPT = 1 ]; then await print; echo first; await end; fi; echo last";

  private static FaultCluster site;

  @TempDir Path folder;

  @BeforeAll
  static void startCluster() throws IOException {
    site =
        CLUSTERS.start(
            TestCluster.builder()
                .nodes(3)
                .setting(YarnConfiguration.RM_AM_EXPIRY_INTERVAL_MS, MASTER_EXPIRY_SECONDS + "000")
                .setting(YarnConfiguration.RM_NM_EXPIRY_INTERVAL_MS, "9000"));
  }

  @AfterAll
  static void stopCluster() {
    site.close();
  }

  @AfterEach
  void bringTheFirstNodeBack() {
    site.faults.dataNode(1).start();
    site.faults.nodeManager(1).start();
    site.awaitQuiet();
  }

  private List<Run> launchPrinters(Map<String, String> settings, int restarts) {
    List<Run> runs =
        FaultCluster.BACKENDS.stream()
            .map(backend ->
                site.launcher(backend, settings)
                    .launch(
                        AppSpec.command("sh")
                            .args("-c", PRINTER, folder.toString())
                            .restarts(restarts)
                            .build()))
            .toList();
    FaultCluster.await("the programs to start")
        .until(() -> runs.stream().allMatch(run -> run.status().attempt() == 1));
    return runs;
  }

  /**
   * On loopback every DataNode is the writer's own, so the others have to be away for the first to
   * get the output.
   */
  private void printOnTheFirstDataNode(List<Run> runs) throws IOException {
    List<Daemon> others = List.of(site.faults.dataNode(2), site.faults.dataNode(3));
    others.forEach(Daemon::kill);
    Files.createFile(folder.resolve("print"));
    FaultCluster.await("the first lines")
        .until(() -> runs.stream().allMatch(run -> run.stdout().equals("first\n")));
    others.forEach(Daemon::start);
  }

  @Test
  void aRunWhoseNodeIsLostWithItsDataNodeIsLostOrRestartsAndSaysThatOutputIsMissing()
      throws Exception {
    List<Daemon> others = List.of(site.faults.nodeManager(2), site.faults.nodeManager(3));
    others.forEach(Daemon::kill);
    List<Run> once = launchPrinters(Map.of(), 0);
    List<Run> twice = launchPrinters(Map.of(), 1);
    printOnTheFirstDataNode(Stream.concat(once.stream(), twice.stream()).toList());
    others.forEach(Daemon::start);
    InputStream follower = twice.get(0).follow(Channel.STDOUT, 0);
    assertThat(follower.readNBytes(6)).asString().isEqualTo("first\n");
    assertThat(
            site.cluster
                .fileSystem()
                .globStatus(
                    new org.apache.hadoop.fs.Path(".yarnapp/runs/*/*/" + once.get(0).id() + "/*")))
        .extracting(file -> file.getPath().getName() + " " + file.getReplication())
        .contains("000000 3", "000001 3", "stdout-1 1");

    site.faults.nodeManager(1).kill();
    site.faults.dataNode(1).kill();
    site.faults.containers().forEach(ContainerProcess::kill);

    List<FutureTask<Throwable>> readers =
        once.stream()
            .map(run -> Threads.start("reader", () -> catchThrowable(run::stdout)))
            .toList();
    for (Run run : once) {
      Outcome outcome = run.await(LOSS_PATIENCE);
      assertThat(outcome.state()).as(outcome.message()).isEqualTo(RunState.LOST);
      assertThat(outcome.outputComplete()).isFalse();
    }
    for (Run run : twice) {
      Outcome outcome = run.await(LOSS_PATIENCE);
      assertThat(outcome.message()).contains("succeeded", "output is incomplete");
      assertThat(ExitCodes.withOutput(outcome, true)).isEqualTo(121);
      assertThat(run.stdout()).isEqualTo("last\n");
    }
    try (follower) {
      assertThat(follower).hasContent("last\n");
    }
    for (FutureTask<Throwable> reader : readers) {
      assertThat(reader.get()).hasMessageContaining("no DataNode that holds");
    }
  }

  @Test
  void aProgramThatOutlivesTheDataNodeOfItsOutputEnds() throws Exception {
    List<Run> runs =
        launchPrinters(
            Map.of("dfs.namenode.heartbeat.recheck-interval", "0", "dfs.heartbeat.interval", "0"),
            0);
    printOnTheFirstDataNode(runs);

    site.faults.dataNode(1).kill();
    Files.createFile(folder.resolve("end"));

    for (Run run : runs) {
      Outcome outcome = run.await(LOSS_PATIENCE);
      assertThat(outcome.message()).contains("succeeded", "output is incomplete", "no DataNode");
      assertThat(outcome.outputComplete()).isFalse();
    }
  }

  @Test
  void hdfsThatHangsForLongerThanAMastersExpiryDisturbsNoProgram() throws Exception {
    List<TracedLaunch> launches =
        site.launchOnBoth("hang", spec -> spec.placement(Placement.SEPARATE));
    launches.forEach(TracedLaunch::awaitWorking);

    site.faults.nameNode().pause();
    try {
      // A master first asks HDFS within 10 s, and YARN looks three times in each expiry.
      FaultCluster.await("the masters to outlast their expiry")
          .pollInterval(Duration.ofMillis(500))
          .during(Duration.ofSeconds(10 + MASTER_EXPIRY_SECONDS * 4 / 3))
          .untilAsserted(() ->
              assertThat(site.liveApplications())
                  .map(report -> report.getCurrentApplicationAttemptId().getAttemptId())
                  .containsExactly(1, 1));
    } finally {
      site.faults.nameNode().resume();
    }

    launches.forEach(TracedLaunch::succeed);
    launches.forEach(launch -> launch.expect(RunState.SUCCEEDED));
    launches.forEach(TracedLaunch::assertStartedOnce);
  }

  @Test
  void anErasureCodedHomeServesAndTheDoctorSaysWhatIsReplicated() throws Exception {
    site.cluster.createHome("ann");
    try (DistributedFileSystem hdfs = (DistributedFileSystem) site.cluster.fileSystem("hadoop")) {
      hdfs.enableErasureCodingPolicy("XOR-2-1-1024k");
      hdfs.setErasureCodingPolicy(new org.apache.hadoop.fs.Path("/user/ann"), "XOR-2-1-1024k");
    }
    Map<String, String> ann = site.cluster.settings("ann");
    try (FileSystem hdfs = site.cluster.fileSystem("ann")) {
      InputPrinter.prepare(hdfs, "/user/ann/data");
      FileStatus input = hdfs.getFileStatus(new org.apache.hadoop.fs.Path("/user/ann/data/input"));
      assertThat(input.isErasureCoded()).isTrue();
      InputPrinter.assertReads(site, ann, input.getPath().getParent().toString());
    }

    List<Run> printers = launchPrinters(ann, 0);
    Files.createFile(folder.resolve("print"));
    FaultCluster.await("output of a program that is running")
        .until(() -> printers.stream().allMatch(run -> run.stdout().equals("first\n")));
    Files.createFile(folder.resolve("end"));

    assertThat(
            new Shell(folder, Map.of("HADOOP_CONF_DIR", site.cluster.confDir().toString()))
                .run("yarnapp doctor --proxy-user ann --backend native-am")
                .exits(0)
                .out())
        .contains(
            "erasure-coded",
            "hold a record: 3; that hold a program's output: 1",
            "YARN enforces no memory limit");
  }
}
