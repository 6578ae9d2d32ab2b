package io.yarnapp.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Launcher;
import io.yarnapp.RunFilter;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.testkit.ClusterExtension;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import io.yarnapp.testkit.process.TestProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@ExtendWith(ClusterExtension.class)
@Execution(ExecutionMode.CONCURRENT)
@Tag("cluster")
class QuartzOnYarnTest {
  private static final int TIMES = 4;
  private static final String OWNER = "analyst";

  @TempDir Path folder;

  @Test
  void aSchedulerThatIsKilledInMidRunStartsEachTaskOnceAndGetsEveryOutcomeAndLog(
      TestCluster cluster) throws Exception {
    Stage stage = new Stage(Files.createDirectory(folder.resolve("stage")));
    cluster.createHome(OWNER);
    try (TestProcess first = scheduler(cluster, stage)) {
      first.awaitWhileAlive(() -> stage.starts() > 0);
    }
    assertThat(kept(".outcome")).isEmpty();
    stage.mark(Stage.RELEASED);

    try (TestProcess second = scheduler(cluster, stage)) {
      second.awaitWhileAlive(
          () -> kept(".outcome").stream().filter(text -> text.endsWith("\n")).count() == TIMES);
    }

    assertThat(stage.starts()).isEqualTo(TIMES);
    assertThat(kept(".outcome")).allMatch(outcome -> outcome.startsWith("SUCCEEDED"));
    try (Launcher launcher = Launcher.open(cluster.settings(OWNER))) {
      // The program prints its run's id. A launch that was killed half way leaves a run with no
      // attempt.
      assertThat(launcher.list(RunFilter.newest(100).keyPrefix(Waiter.class.getName())))
          .filteredOn(run -> run.attempt() > 0)
          .map(run -> run.id() + "\n")
          .containsExactlyInAnyOrderElementsOf(kept(".log"));
    }
  }

  private TestProcess scheduler(TestCluster cluster, Stage stage) throws IOException {
    ProcessBuilder java =
        TestProcess.java(
            QuartzOnYarn.class,
            folder.toString(),
            "3",
            "" + TIMES,
            Waiter.class.getName(),
            stage.toString(),
            OWNER);
    java.command().add(1, "-Dyarnapp.backend=native-am");
    java.environment().put("HADOOP_CONF_DIR", cluster.confDir().toString());
    return new TestProcess(java, folder);
  }

  private List<String> kept(String suffix) throws IOException {
    List<String> texts = new ArrayList<>();
    for (Path file : LocalFiles.children(folder)) {
      if (file.toString().endsWith(suffix)) {
        texts.add(Files.readString(file));
      }
    }
    return texts;
  }
}
