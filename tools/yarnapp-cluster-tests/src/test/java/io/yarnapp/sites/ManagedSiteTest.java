package io.yarnapp.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Outcome;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.YarnApplication;
import io.yarnapp.core.Threads;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.Shell;
import io.yarnapp.harness.TracedLaunch;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationTimeoutType;
import org.apache.hadoop.yarn.api.records.ContainerReport;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A cluster as a vendor's manager leaves it: its own accounts and defaults, and clients that are
 * told only part.
 */
@Tag("sites")
class ManagedSiteTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static final String TWO_COLLECTORS = "-XX:+UseG1GC -XX:+UseParallelGC";

  private static FaultCluster site;

  @BeforeAll
  static void startCluster(@TempDir Path files) throws IOException {
    ClusterBuilder cluster =
        TestCluster.builder()
            .unprivileged()
            .highAvailability()
            .labelledNode("masters")
            .confFile(
                Server.writeSettings(
                    files.resolve("ssl-client.xml"), Map.of("ssl.client.truststore.type", "jks")))
            .setting(YarnConfiguration.NM_AUX_SERVICES, "")
            .setting(
                YarnConfiguration.NM_ADMIN_USER_ENV,
                "MALLOC_ARENA_MAX=$MALLOC_ARENA_MAX,LANG=C,LC_ALL=C")
            .setting(YarnConfiguration.NM_MEMORY_RESOURCE_ENFORCED, "false")
            .setting("dfs.namenode.fs-limits.min-block-size", "40000000")
            .setting("dfs.replication.max", "2")
            .serversOnly(
                "dfs.namenode.fs-limits.*|dfs.replication.max|yarn.resourcemanager.webapp.*|yarn.nodemanager.a.*")
            .setting(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, "-XX:+UseG1GC -Xms2g")
            .setting(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, "-XX:+UseG1GC")
            .setting(MRJobConfig.AM_NODE_LABEL_EXP, "masters")
            .setting("mapreduce.map.resource.memory-mb", "1024")
            .setting("mapreduce.map.resource.vcores", "1")
            .setting("yarn.scheduler.capacity.root.hive.default-application-lifetime", "3600");
    site = CLUSTERS.start(cluster, Files.createTempDirectory("yarnapp-site"));
    InputPrinter.prepare(site.cluster.fileSystem(), "/tmp/real");
  }

  @AfterAll
  static void stopCluster() {
    site.close();
  }

  @Test
  void aProgramOfAnotherUnixUserHasItsVariablesAndTheFilesOfAFolderThatItCannotList()
      throws Exception {
    String script =
        "id -u; echo $MALLOC_ARENA_MAX $LANG $LC_ALL \"$1\"; tr '\\0' '\\n' </proc/$PPID/environ | grep MALLOC;"
            + " ls \"$0\" 2>&1 | grep -c denied; grep -c jks $HADOOP_CONF_DIR/ssl-client.xml";
    AppSpec.Builder spec =
        AppSpec.command("sh").args("-c", script, site.cluster.confDir().toString(), "微博");

    assertThat(site.succeedEveryWay(Map.of(), spec))
        .map(Run::stdout)
        .containsOnly("65534\n2 C.UTF-8 微博\nMALLOC_ARENA_MAX=2\n1\n1\n");
  }

  @Test
  void theSupervisorAndAProgramWithManyThreadsFitTheVirtualMemoryLimit() throws Exception {
    for (Run run : site.succeedEveryWay(Map.of(), AppSpec.builder(VirtualSize.class))) {
      assertThat(Integer.parseInt(run.stdout().trim())).isBetween(1000, (int) (2.1 * 1024) - 100);
    }
  }

  /** Prints how many MiB of address space it and its supervisor have. */
  static final class VirtualSize implements YarnApplication {
    @Override
    public void execute(String... args) throws Exception {
      Semaphore done = new Semaphore(0);
      for (int i = 0; i < 32; i++) {
        Threads.spawn("idle", done::acquireUninterruptibly);
      }
      long pages = 0;
      for (ProcessHandle jvm :
          List.of(ProcessHandle.current(), ProcessHandle.current().parent().orElseThrow())) {
        pages +=
            Long.parseLong(
                Files.readString(Path.of("/proc/" + jvm.pid() + "/statm")).split(" ", 2)[0]);
      }
      System.out.println(pages / 256);
    }
  }

  @Test
  void aLargeProgramGetsItsOwnSizeWithoutAShuffleServiceAndItsMasterTheSitesLabel()
      throws Exception {
    Set<NodeId> masters = site.cluster.yarnClient().getLabelsToNodes().get("masters");
    for (TracedLaunch launch :
        site.launchOnBoth("large", spec -> spec.memory(Size.ofGibibytes(4)))) {
      launch.awaitWorking();
      List<ContainerReport> containers =
          site
              .cluster
              .yarnClient()
              .getContainers(site.report(launch.run()).getCurrentApplicationAttemptId())
              .stream()
              .sorted(Comparator.comparing(ContainerReport::getContainerId))
              .toList();
      launch.succeed();
      launch.expect(RunState.SUCCEEDED);

      assertThat(containers)
          .map(held -> held.getAllocatedResource().getMemorySize())
          .containsExactly(1024L, 5120L);
      assertThat(containers.get(0).getAssignedNode()).isIn(masters);
    }
  }

  @Test
  void aStartTimeoutLeavesTheQueuesLifetimeAlone() throws Exception {
    for (TracedLaunch launch :
        site.launchOnBoth(
            "lifetime", spec -> spec.queue("hive").startTimeout(Duration.ofMinutes(2)))) {
      launch.awaitWorking();
      long left =
          site.report(launch.run())
              .getApplicationTimeouts()
              .get(ApplicationTimeoutType.LIFETIME)
              .getRemainingTime();
      launch.succeed();

      assertThat(left).isBetween(3400L, 3600L);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "viewfs,",
    "hdfs,org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme",
    "hdfs,org.apache.hadoop.hdfs.ViewDistributedFileSystem"
  })
  void aMountTableThatOnlyTheClientHasServesForRecordsJarsAndFiles(String scheme, String overload)
      throws Exception {
    String hdfs = site.cluster.fileSystem().getUri().toString();
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "fs.defaultFS", scheme + "://table",
                "fs.viewfs.mounttable.table.link./user", hdfs + "/user",
                "fs.viewfs.mounttable.table.link./tmp", hdfs + "/tmp",
                "fs.viewfs.mounttable.table.link./data", hdfs + "/tmp/real"));
    if (overload != null) {
      settings.put("fs.hdfs.impl", overload);
    }

    InputPrinter.assertReads(site, settings, scheme + "://table/data");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mapreduce|SHARED|yarn.app.mapreduce.am.admin-command-opts|"
            + TWO_COLLECTORS
            + "|Multiple garbage collectors",
        "mapreduce|SEPARATE|mapreduce.admin.map.child.java.opts|"
            + TWO_COLLECTORS
            + "|Multiple garbage collectors",
        "native-am|SHARED|yarn.app.mapreduce.am.env.JAVA_TOOL_OPTIONS|"
            + TWO_COLLECTORS
            + "|Multiple garbage collectors",
        "mapreduce|SHARED|yarn.app.mapreduce.am.job.client.thread-count|many|NumberFormatException: For input string: \"many\"",
        "mapreduce|SEPARATE|mapreduce.map.resource.memory|2G|Only one of the following keys",
        "mapreduce|SEPARATE|mapreduce.map.env.JAVA_HOME|/opt/no-jdk|/opt/no-jdk/bin/java: No such file",
        "mapreduce|SHARED|yarn.application.classpath|/opt/no-hadoop/*|yarn.application.classpath",
        "native-am|SEPARATE|yarn.application.classpath|/opt/no-hadoop/*|yarn.application.classpath"
      })
  void aFailureToStartNamesItsCauseAndIsNotRepeated(
      String backend, Placement placement, String setting, String value, String cause)
      throws Exception {
    String name = UUID.randomUUID().toString();

    Outcome outcome =
        site.launcher(backend, Map.of(setting, value))
            .launch(AppSpec.command("true").name(name).placement(placement).build())
            .await(FaultCluster.PATIENCE);

    assertThat(outcome.state()).isEqualTo(RunState.FAILED);
    assertThat(outcome.message())
        .startsWith("Nothing started: a container exited")
        .contains(cause)
        .hasLineCount(1)
        .hasSizeLessThan(500);
    assertThat(site.cluster.yarnClient().getApplications())
        .map(ApplicationReport::getName)
        .containsOnlyOnce(name);
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.task.timeout, 10min, mapreduce.task.timeout is not a number",
    "dfs.blocksize, big, dfs.blocksize is not a number",
    "mapreduce.map.node-label-expression, gpu, no node label \"gpu\"; found: masters",
    "mapreduce.application.framework.path, /none.tgz, (mapreduce.application.framework.path)"
  })
  void aWrongSettingIsRefusedByName(String setting, String value, String cause) {
    AppSpec spec = AppSpec.command("true").placement(Placement.SEPARATE).build();

    assertThatThrownBy(() -> site.launcher("mapreduce", Map.of(setting, value)).launch(spec))
        .hasMessageContaining(cause);
  }

  @Test
  void blocksAreWholeChunksOfAnySize() throws Exception {
    Map<String, String> chunks =
        Map.of("dfs.bytes-per-checksum", "1000", "dfs.blocksize", "128000000");

    Run run = site.launcher("native-am", chunks).launch(AppSpec.command("echo").args("hi").build());

    assertThat(run.await(FaultCluster.PATIENCE).state()).isEqualTo(RunState.SUCCEEDED);
    assertThat(run.stdout()).isEqualTo("hi\n");
  }

  @Test
  void theDoctorFindsWhatFailsInOnePlacementAlone(@TempDir Path folder) throws Exception {
    // Without these it would look for the ResourceManagers at Hadoop's default port.
    Configuration servers = new Configuration(false);
    servers.addResource(site.cluster.directory().resolve("daemons/all.xml").toUri().toURL());
    Server.writeSettings(folder.resolve("web.xml"), servers.getValByRegex("webapp"));

    String report =
        new Shell(folder, Map.of("HADOOP_CONF_DIR", site.cluster.confDir().toString()))
            .run(
                "yarnapp doctor --conf web.xml -D \"mapreduce.admin.map.child.java.opts=$1\"",
                TWO_COLLECTORS)
            .exits(1)
            .out();

    assertThat(report)
        .containsPattern(
            "failed +mapreduce +In a container of its own: .*Multiple garbage collectors")
        .containsPattern("ok +native-am")
        .containsPattern("ok +restart");
  }
}
