package io.yarnapp.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.testkit.ClusterExtension;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.Exiter;
import io.yarnapp.testkit.contract.programs.Probe;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.process.ProcessResult;
import io.yarnapp.testkit.process.TestProcess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The classic driver. Each test tells its own applications by a tag. */
@Execution(ExecutionMode.CONCURRENT)
@ExtendWith(ClusterExtension.class)
@Tag("cluster")
class AppMapReduceTest {
  @TempDir private Path folder;
  private TestCluster cluster;
  private Stage stage;
  private final String tag = UUID.randomUUID().toString();

  @BeforeEach
  void takeTheCluster(TestCluster shared) {
    cluster = shared;
    stage = new Stage(folder);
  }

  private List<ApplicationReport> newApplications() throws Exception {
    return cluster.yarnClient().getApplications().stream()
        .filter(application -> application.getApplicationTags().contains(tag))
        .toList();
  }

  private void assertOneMapReduceApplicationIn(String queue) throws Exception {
    assertThat(newApplications())
        .singleElement()
        .satisfies(application -> {
          assertThat(application.getApplicationType()).isEqualTo("MAPREDUCE");
          assertThat(application.getQueue()).endsWith(queue);
        });
    assertThat(stage.starts()).isOne();
  }

  private ProcessResult commandLine(String... options) throws Exception {
    ProcessBuilder java = TestProcess.java(AppMapReduce.class, "-D", "mapreduce.job.tags=" + tag);
    List<String> command = java.command();
    for (String site : List.of("core", "hdfs", "mapred", "yarn")) {
      Collections.addAll(
          command, "-conf", cluster.confDir().resolve(site + "-site.xml").toString());
    }
    Collections.addAll(command, options);
    return new TestProcess(java, folder).finish();
  }

  private Path zip(String name, String entry) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      out.putNextEntry(new ZipEntry(entry));
      out.write("zipped".getBytes(UTF_8));
    }
    return folder.resolve(name);
  }

  @Test
  void aDriverOfOnesOwnGetsTheProgramsExitCode() throws Exception {
    Configuration conf = new Configuration(cluster.configuration());
    conf.set("mapreduce.job.tags", tag);
    conf.set("app.class", Exiter.class.getName());

    int code =
        ToolRunner.run(conf, new AppMapReduce(), new String[] {"-D", "app.args=" + stage + ",3"});

    assertThat(code).isEqualTo(3);
    assertOneMapReduceApplicationIn("default");
  }

  @Test
  void theCommandLineShipsJarsFilesAndArchivesToOneApplicationInTheQueue() throws Exception {
    ProcessResult driver =
        commandLine(
            "-libjars",
            zip("library.jar", "marker.txt").toString(),
            "-files",
            Files.writeString(folder.resolve("a.txt"), "plain") + "#renamed.txt",
            "-archives",
            zip("data.zip", "inner.txt").toString(),
            "-D",
            "mapreduce.job.queuename=hive",
            "-D",
            "probe.files=renamed.txt:data.zip/inner.txt",
            "-D",
            "probe.resource=/marker.txt",
            "-D",
            "app.class=" + Probe.class.getName(),
            "-D",
            "app.args=" + stage + ",abc,,${user.name}");

    assertThat(driver.code()).as(driver.out()).isZero();
    assertOneMapReduceApplicationIn("hive");
    Properties seen = new Properties();
    try (InputStream report = Files.newInputStream(stage.file(Probe.REPORT))) {
      seen.load(report);
    }
    assertThat(Stream.of("arg.0", "arg.1", "arg.2", "arg.3").map(seen::getProperty))
        .containsExactly("abc", "", "${user.name}", null);
    assertThat(seen.getProperty("file.renamed.txt")).isEqualTo("plain");
    assertThat(seen.getProperty("file.data.zip/inner.txt")).isEqualTo("zipped");
    assertThat(seen.getProperty("resource")).endsWith("!/marker.txt");
    // One value each from the cluster's files and from the defaults that a supervisor does not
    // parse.
    assertThat(
            Stream.of(
                    "fs.defaultFS",
                    "dfs.namenode.kerberos.principal.pattern",
                    "mapreduce.task.io.sort.factor")
                .map(name -> seen.getProperty("setting." + name)))
        .containsExactly(cluster.configuration().get("fs.defaultFS"), "*", "10");
  }

  @Test
  void aMistakeIsRefusedByNameWithNoStackTrace() throws Exception {
    ProcessResult driver = commandLine("-D", "app.class=com.acme.Absent");

    assertThat(driver.out()).contains("com.acme.Absent").doesNotContain("\tat ");
    assertThat(driver.code()).isEqualTo(125);
    assertThat(newApplications()).isEmpty();
  }

  @Test
  void aMistypedConfFileIsRefused() throws Exception {
    ProcessResult driver =
        commandLine("-conf", "no-such-site.xml", "-D", "app.class=" + Exiter.class.getName());

    assertThat(driver.out()).contains("no-such-site.xml");
    assertThat(driver.code()).isEqualTo(125);
    assertThat(newApplications()).isEmpty();
  }
}
