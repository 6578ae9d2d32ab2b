package io.yarnapp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.testkit.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** bin/yarnapp on the shared cluster. */
@Execution(ExecutionMode.CONCURRENT)
class ClusterIT {
  @TempDir Path folder;

  private Shell shell() {
    return new Shell(folder, Map.of("HADOOP_CONF_DIR", TestCluster.shared().confDir().toString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mapreduce", "native-am"})
  void aSchedulerDetachesFollowsResumesAndCancels(String backend) throws Exception {
    shell().run(Files.readString(Path.of("src/test/resources/scheduler.sh")), backend).exits(0);
  }

  @Test
  void sigtermCancelsAnAttachedRun() throws Exception {
    Result run =
        shell()
            .start(
                "exec yarnapp exec --backend native-am sh -c 'trap \"echo down; exit\" TERM; echo up; sleep 200 & wait'")
            .awaitOutput("up")
            .terminate()
            .exits(143);
    assertThat(run.out()).isEqualTo("up\ndown\n");
    assertThat(run.err()).contains("CANCELLED");
    assertThat(run.err().lines()).allMatch(line -> line.startsWith("yarnapp: "));
  }

  @Test
  void anUnknownQueueIsRefusedInOneLine() throws Exception {
    assertThat(shell().run("yarnapp exec --queue nowhere true").exits(125).err())
        .contains("nowhere")
        .hasLineCount(1);
  }

  @Test
  void aRunThatTheClusterLacksIsFoundOnLocal() throws Exception {
    assertThat(
            shell()
                .run(
                    "yarnapp exec --backend local --key here echo hi >/dev/null && yarnapp logs here")
                .exits(0)
                .out())
        .isEqualTo("hi\n");
  }
}
