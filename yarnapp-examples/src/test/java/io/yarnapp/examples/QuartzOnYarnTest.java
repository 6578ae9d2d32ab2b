package io.yarnapp.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Launcher;
import io.yarnapp.RunFilter;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.testkit.ClusterExtension;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@ExtendWith(ClusterExtension.class)
@Execution(ExecutionMode.CONCURRENT)
class QuartzOnYarnTest {
  private static final int TIMES = 4;

  @TempDir Path folder;

  @Test
  void aSchedulerThatIsKilledInMidRunStartsEachTaskOnceAndGetsEveryOutcomeAndLog(
      TestCluster cluster) throws Exception {
    Stage stage = new Stage(Files.createDirectory(folder.resolve("stage")));
    Process first = scheduler(cluster, stage);
    try {
      await(first, () -> stage.starts() > 0);
    } finally {
      first.destroyForcibly().waitFor();
    }
    assertThat(kept(".outcome")).isEmpty();
    stage.mark(Stage.RELEASED);

    Process second = scheduler(cluster, stage);
    try {
      await(
          second,
          () -> kept(".outcome").stream().filter(text -> text.endsWith("\n")).count() == TIMES);
    } finally {
      second.destroyForcibly().waitFor();
    }

    assertThat(stage.starts()).isEqualTo(TIMES);
    assertThat(kept(".outcome")).allMatch(outcome -> outcome.startsWith("SUCCEEDED"));
    try (Launcher launcher = Launcher.open(cluster.settings())) {
      // The program prints its run's id. A launch that was killed half way leaves a run with no
      // attempt.
      assertThat(launcher.list(RunFilter.newest(100).keyPrefix(Waiter.class.getName())))
          .filteredOn(run -> run.attempt() > 0)
          .map(run -> run.id() + "\n")
          .containsExactlyInAnyOrderElementsOf(kept(".log"));
    }
  }

  private Process scheduler(TestCluster cluster, Stage stage) throws IOException {
    ProcessBuilder java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                QuartzOnYarn.class.getName(),
                folder.toString(),
                "3",
                "" + TIMES,
                Waiter.class.getName(),
                stage.toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("output").toFile());
    java.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    java.environment().put("HADOOP_CONF_DIR", cluster.confDir().toString());
    return java.start();
  }

  private void await(Process scheduler, Callable<Boolean> condition) throws Exception {
    org.awaitility.Awaitility.await()
        .dontCatchUncaughtExceptions()
        .atMost(Duration.ofMinutes(2))
        .until(() -> condition.call() || !scheduler.isAlive());
    assertThat(condition.call()).as(Files.readString(folder.resolve("output"))).isTrue();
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
