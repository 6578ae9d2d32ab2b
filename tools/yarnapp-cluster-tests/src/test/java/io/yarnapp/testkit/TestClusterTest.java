package io.yarnapp.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@ExtendWith(ClusterExtension.class)
@Execution(ExecutionMode.CONCURRENT)
@Tag("cluster")
class TestClusterTest {
  @Test
  void runsAPlainMapOnlyJob(TestCluster cluster) throws Exception {
    FileSystem hdfs = cluster.fileSystem();
    FileUtil.write(hdfs, hdfs.makeQualified(new Path("in")), "hello\n", UTF_8);
    Configuration conf = cluster.configuration();
    // Hadoop's default sizes exceed the virtual memory limit, which this cluster enforces.
    conf.set("mapreduce.map.memory.mb", "2048");
    conf.set("mapreduce.map.java.opts", "-Xmx128m -XX:TieredStopAtLevel=1");
    conf.set("yarn.app.mapreduce.am.command-opts", "-Xmx256m -XX:TieredStopAtLevel=1");
    try (Job job = Job.getInstance(conf)) {
      job.setNumReduceTasks(0);
      FileInputFormat.addInputPath(job, new Path("in"));
      FileOutputFormat.setOutputPath(job, new Path("out"));
      job.submit();
      ApplicationId id =
          org.apache.hadoop.mapreduce.TypeConverter.toYarn(job.getJobID()).getAppId();

      ApplicationReport report =
          await()
              .atMost(Duration.ofMinutes(2))
              .until(
                  () -> cluster.yarnClient().getApplicationReport(id),
                  r -> r.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED);

      assertThat(report.getFinalApplicationStatus())
          .as(report.getDiagnostics())
          .isEqualTo(FinalApplicationStatus.SUCCEEDED);
    }
    try (InputStream output = hdfs.open(new Path("out/part-m-00000"))) {
      assertThat(output).hasContent("0\thello\n");
    }
  }

  @Test
  void containersGetHadoopsJarsAndNoOthers(TestCluster cluster) throws IOException {
    try (var files = Files.walk(cluster.directory().resolve("hadoop/share"))) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .anyMatch(name -> name.startsWith("hadoop-common-"))
          .noneMatch(name -> name.matches(".*(yarnapp|junit|assertj|awaitility|-tests).*"));
    }
  }

  @Test
  void oneNodeHasTheLabel(TestCluster cluster) throws Exception {
    assertThat(cluster.yarnClient().getNodeReports())
        .extracting(NodeReport::getNodeLabels)
        .containsExactlyInAnyOrder(Set.of(), Set.of("fast"));
  }

  @Test
  void otherUsersCannotCreateAHome(TestCluster cluster) throws Exception {
    try (FileSystem hdfs =
        FileSystem.newInstance(cluster.fileSystem().getUri(), cluster.configuration(), "guest")) {
      assertThatThrownBy(() -> hdfs.mkdirs(hdfs.getHomeDirectory()))
          .isInstanceOf(AccessControlException.class);
    }
  }

  @Test
  void daemonsInOneJvmCannotBeKilledAlone(TestCluster cluster) {
    assertThatThrownBy(() -> cluster.faults().nameNode())
        .hasMessageContaining("separateJvms(true)");
  }

  @Test
  void refusesAFolderThatHoldsFiles(@TempDir java.nio.file.Path folder) throws IOException {
    Files.createFile(folder.resolve("precious"));

    assertThatThrownBy(() -> TestCluster.builder().directory(folder).start())
        .hasMessageContaining("not empty: " + folder);
  }
}
