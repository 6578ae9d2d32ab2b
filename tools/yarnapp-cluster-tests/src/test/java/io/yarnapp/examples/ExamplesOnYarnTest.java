package io.yarnapp.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.testkit.ClusterExtension;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.process.TestProcess;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Each example on an embedded cluster, as a user's own integration test would run it. */
@ExtendWith(ClusterExtension.class)
@Execution(ExecutionMode.CONCURRENT)
@Tag("cluster")
class ExamplesOnYarnTest {
  @Test
  void theDriverRunsHelloWorldOnTheClusterOfItsEnvironment(
      TestCluster cluster, @TempDir Path folder) throws Exception {
    ProcessBuilder driver = TestProcess.java(HelloWorldDriver.class, "YARN");
    driver.environment().put("HADOOP_CONF_DIR", cluster.confDir().toString());

    assertThat(new TestProcess(driver, folder).finish().exits(0).out())
        .contains("Hello, YARN!\nGreetings from container_", "SUCCEEDED");
  }

  @Test
  void aPlainMainReadsAShippedFile(TestCluster cluster, @TempDir Path folder) throws Exception {
    Path poem = Files.writeString(folder.resolve("poem.txt"), "one\ntwo\nthree\n");

    try (Launcher launcher = Launcher.open(cluster.settings())) {
      Run run =
          launcher.launch(AppSpec.builder(LineCount.class).file(poem).args("poem.txt").build());

      assertThat(run.await().exitCode()).hasValue(0);
      assertThat(run.stdout()).isEqualTo("3 poem.txt\n");
    }
  }

  @Test
  void theSalesReportAddsUpFilesOnHdfsWithAShippedLibrary(TestCluster cluster) throws Exception {
    write(cluster, "sales/monday.csv", "product,amount\ntea,1.10\n\"nuts, salted\",4\n");
    write(cluster, "sales/tuesday.csv", "amount,product\n2.20,tea\n");
    Path library =
        Path.of(CSVFormat.class.getProtectionDomain().getCodeSource().getLocation().toURI());

    try (Launcher launcher = Launcher.open(cluster.settings())) {
      AppSpec spec =
          AppSpec.builder(SalesReport.class).jar(library).args("sales", "totals.csv").build();
      Outcome outcome = launcher.launch(spec).await();

      assertThat(outcome.results()).as(outcome.message()).containsEntry("products", "2");
    }
    try (InputStream totals =
        cluster.fileSystem().open(new org.apache.hadoop.fs.Path("totals.csv"))) {
      assertThat(totals)
          .asString(UTF_8)
          .isEqualTo("product,total\r\n\"nuts, salted\",4\r\ntea,3.30\r\n");
    }
  }

  private static void write(TestCluster cluster, String file, String text) throws IOException {
    try (OutputStream out = cluster.fileSystem().create(new org.apache.hadoop.fs.Path(file))) {
      out.write(text.getBytes(UTF_8));
    }
  }
}
