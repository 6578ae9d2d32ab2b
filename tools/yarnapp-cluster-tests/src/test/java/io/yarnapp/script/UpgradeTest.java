package io.yarnapp.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.TestCluster;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A run that the last release has started, under that release's own supervisor. .ci/upgrade builds
 * the release.
 */
@Tag("upgrade")
@Execution(ExecutionMode.CONCURRENT)
class UpgradeTest {
  @ParameterizedTest
  @ValueSource(strings = {"mapreduce", "native-am"})
  void todaysClientFollowsAndCancelsIt(String backend, @TempDir Path folder) throws Exception {
    TestCluster cluster = TestCluster.shared();
    Shell shell =
        Shell.onSharedCluster(
            folder,
            Map.of("LAUNCHING_CLIENT", System.getProperty("release.home") + "/bin/yarnapp"));

    shell.playScheduler(backend);

    String id =
        JsonParser.parseString(shell.run("yarnapp status --json task/$1", backend).exits(0).out())
            .getAsJsonObject()
            .get("id")
            .getAsString();
    FileStatus[] entries =
        cluster
            .fileSystem()
            .globStatus(new org.apache.hadoop.fs.Path(".yarnapp/runs/*/*/" + id + "/0*"));
    assertThat(entries).as("launch, claim, cancel and outcome").hasSize(4);
    for (FileStatus entry : entries) {
      try (InputStream in = cluster.fileSystem().open(entry.getPath())) {
        assertThat(in).asString(UTF_8).startsWith("#yarnapp 1 ");
      }
    }
  }
}
