package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppContext;
import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.YarnApplication;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What an administrator forbids is honoured or named. */
@Tag("faults")
class SiteRulesTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static FaultCluster site;
  private static String mapredSite;

  @BeforeAll
  static void startCluster() throws IOException {
    site =
        CLUSTERS.start(
            TestCluster.builder()
                .resourceType("gadget", 8)
                .setting(
                    "yarn.scheduler.capacity.root.hive.maximum-allocation",
                    "memory-mb=8192,vcores=4,gadget=1"));
    mapredSite = Files.readString(mapredSiteFile());
  }

  @AfterAll
  static void stopCluster() {
    site.close();
  }

  @AfterEach
  void liftTheRules() throws IOException {
    site.closeLaunchers();
    Files.writeString(mapredSiteFile(), mapredSite);
    setQuota(HdfsConstants.QUOTA_RESET, HdfsConstants.QUOTA_RESET);
  }

  @Test
  void moreOfAResourceThanTheQueueAllowsFailsByName() throws Exception {
    for (String backend : FaultCluster.BACKENDS) {
      Outcome greedy =
          site.launcher(backend)
              .launch(AppSpec.command("true").queue("hive").resource("gadget", 2).build())
              .await(FaultCluster.PATIENCE);
      assertThat(greedy.state()).isEqualTo(RunState.FAILED);
      assertThat(greedy.message()).contains("gadget");
    }
  }

  @Test
  void finalKeysAreHonouredOrNamed() throws Exception {
    makeFinal(MRJobConfig.JOB_UBERTASK_ENABLE, "false");
    makeFinal("fs.defaultFS", "\n  " + site.cluster.fileSystem().getUri() + "/\n");
    makeFinal(MRJobConfig.MR_AM_LOG_LEVEL, "INFO");
    Run run =
        site.launcher("mapreduce").launch(AppSpec.command("printenv").args("CONTAINER_ID").build());
    assertThat(run.await(FaultCluster.PATIENCE).succeeded()).isTrue();
    assertThat(run.stdout()).endsWith("_000002\n");
    makeFinal(MRJobConfig.MR_AM_STAGING_DIR, "/user");
    assertThatThrownBy(() -> site.launcher("mapreduce").launch(AppSpec.command("true").build()))
        .hasMessageContainingAll(
            MRJobConfig.MR_AM_STAGING_DIR, "final", "native-am", "Nothing started");
  }

  @Test
  void aFullQuotaCutsOutputShortAndRefusesUploads() throws Exception {
    // Puts yarnapp's own jars into the cache while there is room.
    assertThat(
            site.launcher("native-am")
                .launch(AppSpec.command("true").build())
                .await(FaultCluster.PATIENCE)
                .succeeded())
        .isTrue();
    site.awaitQuiet();
    FileSystem hdfs = site.cluster.fileSystem();
    long used = hdfs.getContentSummary(hdfs.getHomeDirectory()).getSpaceConsumed();
    setQuota(HdfsConstants.QUOTA_DONT_SET, used + (49 << 20));

    Outcome noisy =
        site.launcher("native-am")
            .launch(AppSpec.command("head").args("-c", "100000000", "/dev/zero").build())
            .await(FaultCluster.PATIENCE);
    assertThat(noisy.message()).contains("succeeded", "output is incomplete", "quota");
    assertThat(noisy.outputComplete()).isFalse();
    assertThat(ExitCodes.withOutput(noisy, true)).isEqualTo(121);
    Path large = Files.write(site.cluster.directory().resolve("large"), new byte[20 << 20]);
    assertThatThrownBy(
            () -> site.launcher("native-am").launch(AppSpec.command("true").file(large).build()))
        .isInstanceOf(LaunchException.class)
        .hasMessageContainingAll("quota", "Nothing started");
  }

  @Test
  void withFewNamesLeftOfAQuotaALaunchIsRefusedAndWithEnoughItsRunEnds() throws Exception {
    FileSystem hdfs = site.cluster.fileSystem();
    for (String backend : FaultCluster.BACKENDS) {
      Launcher launcher = site.launcher(backend);
      AppSpec.Builder spec = AppSpec.command("sh").args("-c", "echo out; echo error >&2");
      setQuota(HdfsConstants.QUOTA_RESET, HdfsConstants.QUOTA_RESET);
      assertThat(launcher.launch(spec.build()).await(FaultCluster.PATIENCE).succeeded()).isTrue();
      site.awaitQuiet();
      site.awaitNoStaging();

      Run run = null;
      for (int left = 0; run == null; left++) {
        setQuota(
            hdfs.getContentSummary(hdfs.getHomeDirectory()).getFileAndDirectoryCount() + left,
            HdfsConstants.QUOTA_DONT_SET);
        try {
          run = launcher.launch(spec.key(backend + left).build());
        } catch (LaunchException e) {
          assertThat(e).hasMessageContainingAll("quota", "Nothing started");
          assertThat(launcher.list(RunFilter.newest(9).inState(RunState.PENDING))).isEmpty();
        }
      }

      Outcome outcome = run.await(FaultCluster.PATIENCE);
      assertThat(outcome.succeeded() && outcome.outputComplete()).as(outcome.message()).isTrue();
    }
  }

  @Test
  void argumentsJustBelowTheirLimitArrive() throws Exception {
    String text = "微".repeat(8_380_000);
    for (String backend : FaultCluster.BACKENDS) {
      Run run = site.launcher(backend).launch(AppSpec.builder(Measurer.class).args(text).build());

      assertThat(run.await(FaultCluster.PATIENCE).results())
          .containsEntry("hash", "" + text.hashCode());
    }
  }

  static final class Measurer implements YarnApplication {
    @Override
    public void execute(String... args) {
      AppContext.current().result("hash", "" + args[0].hashCode());
    }
  }

  private static void setQuota(long names, long bytes) throws IOException {
    try (DistributedFileSystem hdfs = (DistributedFileSystem) site.cluster.fileSystem("hadoop")) {
      hdfs.setQuota(site.cluster.fileSystem().getHomeDirectory(), names, bytes);
    }
  }

  private static Path mapredSiteFile() {
    return site.cluster.confDir().resolve("mapred-site.xml");
  }

  /**
   * Changes the files that launchers and containers read, and saves them with a byte-order mark.
   */
  private static void makeFinal(String name, String value) throws IOException {
    Path file = mapredSiteFile();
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
    site.closeLaunchers();
  }
}
