package io.yarnapp.hadoop.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.testkit.TestCluster;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
@Tag("cluster")
class ClassPathsOnYarnTest {
  private final TestCluster cluster = TestCluster.shared();

  @Test
  void aCommandOpensHdfsWithItsClassPathAloneAndYarnLeadsToItsRun() throws Exception {
    String script =
        "case $CLASSPATH in *'*'*) exit 9;; esac; grep -c \"tez.application.tags</name><value>mine,$YARNAPP_JOB_TAGS<\" $HADOOP_CONF_DIR/core-site.xml;"
            + " $JAVA_HOME/bin/java -Xmx64m -XX:TieredStopAtLevel=1 -XX:CompressedClassSpaceSize=64m org.apache.hadoop.fs.FsShell -ls -C -d /user;"
            + " echo true >traced.sh; bash -eux traced.sh 2>&1; grep -c \"yarnapp logs $YARNAPP_RUN_ID\" $LOG_DIRS/stderr";
    try (Launcher launcher = Launcher.open("native-am", cluster.settings())) {
      Run run =
          launcher.launch(
              AppSpec.command("sh")
                  .args("-c", script)
                  .setting("tez.application.tags", "mine")
                  .build());

      assertThat(run.await().succeeded()).as(run.stderr()).isTrue();
      assertThat(run.stdout()).isEqualTo("1\n/user\n+ true\n1\n");
      assertThat(run.status().spec().orElseThrow().queue()).hasValue("default");
      ApplicationId id = ApplicationId.fromString(run.status().applicationId());
      org.awaitility.Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(() ->
              assertThat(cluster.yarnClient().getApplicationReport(id).getDiagnostics())
                  .contains("yarnapp logs " + run.id()));
      assertThat(cluster.yarnClient().getApplicationReport(id).getApplicationTags())
          .contains("run-" + run.id());
    }
  }

  @Test
  void oneCallShipsTheDriverAndNothingOfHadoops() throws Exception {
    String jars =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry ->
                entry.matches(
                    ".*/(h2|hadoop-common|commons-io|yarnapp-core)-[\\d.]+(-SNAPSHOT)?\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));
    try (Launcher launcher = Launcher.open("native-am", cluster.settings())) {
      Run run =
          launcher.launch(
              AppSpec.builder("org.h2.tools.Shell")
                  .args("-url", "jdbc:h2:mem:", "-sql", "select 6 * 7")
                  .dependencies(jars + File.pathSeparator + cluster.confDir())
                  .build());

      assertThat(run.await().succeeded()).as(run.stderr()).isTrue();
      assertThat(run.stdout()).contains("42");
      assertThat(((RunHandle) run).record().shippedFiles())
          .map(file -> file.name)
          .singleElement()
          .asString()
          .startsWith("h2-");
    }
    assertThat(AppSpec.builder(getClass()).dependencies().build().dependencies())
        .containsAll(List.of(jars.split(File.pathSeparator)));
  }
}
