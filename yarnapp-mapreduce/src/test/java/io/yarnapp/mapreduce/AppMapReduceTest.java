package io.yarnapp.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.testkit.ClusterExtension;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.Exiter;
import io.yarnapp.testkit.contract.programs.Probe;
import io.yarnapp.testkit.contract.programs.Stage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The classic driver. Runs alone, because it counts the cluster's applications. */
@Isolated
@ExtendWith(ClusterExtension.class)
class AppMapReduceTest {
  @TempDir private Path folder;
  private TestCluster cluster;
  private Stage stage;
  private Set<ApplicationId> earlier;

  @BeforeEach
  void noteTheApplicationsSoFar(TestCluster shared) throws Exception {
    cluster = shared;
    stage = new Stage(folder);
    earlier =
        cluster.yarnClient().getApplications().stream()
            .map(ApplicationReport::getApplicationId)
            .collect(toSet());
  }

  private List<ApplicationReport> newApplications() throws Exception {
    return cluster.yarnClient().getApplications().stream()
        .filter(application -> !earlier.contains(application.getApplicationId()))
        .toList();
  }

  private void assertOneMapReduceApplicationIn(String queue) throws Exception {
    assertThat(newApplications())
        .singleElement()
        .satisfies(
            application -> {
              assertThat(application.getApplicationType()).isEqualTo("MAPREDUCE");
              assertThat(application.getQueue()).endsWith(queue);
            });
    assertThat(stage.starts()).isOne();
  }

  private record Ended(int code, String output) {}

  private Ended commandLine(String... options) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(
        command, "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"));
    command.add(AppMapReduce.class.getName());
    for (String site : List.of("core", "hdfs", "mapred", "yarn")) {
      Collections.addAll(
          command, "-conf", cluster.confDir().resolve(site + "-site.xml").toString());
    }
    Collections.addAll(command, options);
    Path output = Files.createTempFile(folder, "driver", ".out");
    Process driver =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(driver.waitFor(2, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      driver.destroyForcibly();
    }
    return new Ended(driver.exitValue(), Files.readString(output));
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
    conf.set("app.class", Exiter.class.getName());

    int code =
        ToolRunner.run(conf, new AppMapReduce(), new String[] {"-D", "app.args=" + stage + ",3"});

    assertThat(code).isEqualTo(3);
    assertOneMapReduceApplicationIn("default");
  }

  @Test
  void theCommandLineShipsJarsFilesAndArchivesToOneApplicationInTheQueue() throws Exception {
    Ended driver =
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

    assertThat(driver.code()).as(driver.output()).isZero();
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
    Ended driver = commandLine("-D", "app.class=com.acme.Absent");

    assertThat(driver.output()).contains("com.acme.Absent").doesNotContain("\tat ");
    assertThat(driver.code()).isEqualTo(125);
    assertThat(newApplications()).isEmpty();
  }

  @Test
  void aMistypedConfFileIsRefused() throws Exception {
    Ended driver =
        commandLine("-conf", "no-such-site.xml", "-D", "app.class=" + Exiter.class.getName());

    assertThat(driver.output()).contains("no-such-site.xml");
    assertThat(driver.code()).isEqualTo(125);
    assertThat(newApplications()).isEmpty();
  }
}
