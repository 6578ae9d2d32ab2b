package io.yarnapp.script;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.yarnapp.harness.Shell;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs alone: each of the doctor's checks has 8 s, which a new JVM can need beside other tests. */
@Isolated
class DoctorTest {
  @TempDir Path folder;

  @Test
  @Tag("cluster")
  void theDoctorProbesBothBackendsAndGivesAdviceWithoutFailing() throws Exception {
    JsonObject report =
        JsonParser.parseString(
                Shell.onSharedCluster(folder, Map.of()).run("yarnapp doctor --json").exits(0).out())
            .getAsJsonObject();

    assertThat(report.get("ok").getAsBoolean()).isTrue();
    assertThat(report.getAsJsonArray("checks").asList())
        .map(JsonElement::getAsJsonObject)
        .map(check -> check.get("check").getAsString() + " " + check.get("result").getAsString())
        .containsExactly(
            "configuration OK",
            "login OK",
            "ResourceManager OK",
            "file system OK",
            "records OK",
            "root OK",
            "replication ADVICE",
            "stored OK",
            "queue OK",
            "versions OK",
            "restart ADVICE",
            "memory OK",
            "mapreduce OK",
            "native-am OK");
    assertThat(report.toString())
        .contains(
            "Java " + System.getProperty("java.version"),
            "forgets its applications",
            "in both placements",
            "physical or virtual");
  }

  @Test
  @Tag("matrix")
  void theDoctorSeesTheRowsVersionsThroughTheClustersOwnClientOnItsOwnJdk() throws Exception {
    String hadoop = System.getProperty("matrix.hadoop");
    Map<String, String> variables = new HashMap<>(MatrixTest.clustersOwnClient());
    variables.put("JAVA_HOME", System.getProperty("yarnapp.testkit.jdk"));

    String report = Shell.onSharedCluster(folder, variables).run("yarnapp doctor").exits(0).out();

    assertThat(report).contains("the cluster has Hadoop " + hadoop + "; this client has " + hadoop);
    assertThat(report.lines().filter(line -> line.contains("a probe ran")))
        .hasSize(2)
        .allMatch(line ->
            line.matches(
                ".* Java (1\\.)?"
                    + System.getProperty("matrix.jdk")
                    + "\\.\\S+ and Hadoop "
                    + hadoop));
  }
}
