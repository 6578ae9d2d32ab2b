package io.yarnapp.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.internal.Settings;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.TestCluster;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A cluster whose default file system is S3, and which has HDFS for yarnapp's records. */
@Tag("sites")
class ObjectStoreTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static SeaweedFs store;
  private static FaultCluster site;
  private static Map<String, String> rootOnHdfs;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    store = new SeaweedFs(folder);
    ClusterBuilder cluster =
        TestCluster.builder().setting(YarnConfiguration.NM_MEMORY_RESOURCE_ENFORCED, "false");
    store.settings().forEach(cluster::setting);
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(jar ->
            jar.matches(".*/(hadoop-aws|bundle|analyticsaccelerator-s3|wildfly-openssl)-[^/]*jar"))
        .map(Path::of)
        .forEach(cluster::extraJar);
    site = CLUSTERS.start(cluster);
    rootOnHdfs = Map.of(Settings.ROOT, site.cluster.fileSystem().getHomeDirectory() + "/records");
    // The daemons have read the file. Clients and containers read it from now on.
    Path coreSite = site.cluster.confDir().resolve("core-site.xml");
    Files.writeString(
        coreSite,
        Files.readString(coreSite)
            .replace(site.cluster.fileSystem().getUri().toString(), SeaweedFs.BUCKET));
    try (FileSystem s3 = FileSystem.newInstance(site.cluster.configuration())) {
      assertThat(s3.getScheme()).isEqualTo("s3a");
      InputPrinter.prepare(s3, "/app");
    }
  }

  @AfterAll
  static void stop() throws InterruptedException {
    try (SeaweedFs server = store) {
      site.close();
    }
  }

  @Test
  void jarsAndFilesComeFromS3AndAProgramReadsIt() throws Exception {
    InputPrinter.assertReads(site, rootOnHdfs, SeaweedFs.BUCKET + "/app");
  }

  @Test
  void aProgramsDefaultFileSystemIsTheSites() throws Exception {
    assertThat(
            site.succeedEveryWay(
                rootOnHdfs, AppSpec.builder(InputPrinter.class).args("/app/input")))
        .map(Run::stdout)
        .containsOnly("input\n");
  }

  @Test
  void recordsOnS3AndAFolderFromItAreRefusedByName() {
    for (String backend : FaultCluster.BACKENDS) {
      assertThatThrownBy(() -> site.launcher(backend))
          .hasMessageContainingAll("s3a:", Settings.ROOT);
      assertThatThrownBy(() ->
              site.launcher(backend, rootOnHdfs)
                  .launch(AppSpec.command("true").file(SeaweedFs.BUCKET + "/app").build()))
          .hasMessageContainingAll("a folder from S3", "Nothing started");
    }
  }
}
