package io.yarnapp.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppContext;
import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.YarnApplication;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What only {@code local} promises: the test's own JVM, safely. */
@Execution(ExecutionMode.CONCURRENT)
class InProcessTest {
  private static final int PROGRAMS = 8;
  private static final CyclicBarrier IN_STEP = new CyclicBarrier(PROGRAMS);
  private static final String THIS_JVM = String.valueOf(ProcessHandle.current().pid());

  private final Launcher launcher = Launcher.open("local");

  @AfterEach
  void close() {
    launcher.close();
  }

  public static final class WhichJvm implements YarnApplication {
    @Override
    public void execute(String... args) {
      System.out.print(ProcessHandle.current().pid());
    }
  }

  public static final class Chatter implements YarnApplication {
    @Override
    public void execute(String... args) throws Exception {
      for (int line = 0; line < 50; line++) {
        IN_STEP.await();
        System.out.println(args[0]);
      }
      Thread helper = new Thread(() -> System.err.print(AppContext.current().runId()));
      helper.start();
      helper.join();
    }
  }

  public static final class ExitsThroughAHelper implements YarnApplication {
    @Override
    public void execute(String... args) {
      Helper.quit();
    }
  }

  static final class Helper {
    private Helper() {}

    static void quit() {
      System.exit(0);
    }
  }

  /** Stands for a unit test whose program exits where its own class does not show it. */
  static final class UnitTest {
    private UnitTest() {}

    public static void main(String[] args) throws InterruptedException {
      try (Launcher launcher = Launcher.open("local")) {
        System.out.println(
            launcher.launch(AppSpec.builder(ExitsThroughAHelper.class).build()).await().state());
      }
    }
  }

  private String stdoutOf(AppSpec.Builder spec) throws InterruptedException {
    Run run = launcher.launch(spec.build());
    Outcome outcome = run.await();
    assertThat(outcome.succeeded()).as(outcome.message()).isTrue();
    return run.stdout();
  }

  @Test
  void runsInThisJvmWithNoHadoop() throws InterruptedException {
    assertThat(getClass().getResource("/org/apache/hadoop/conf/Configuration.class")).isNull();
    assertThat(stdoutOf(AppSpec.builder(WhichJvm.class))).isEqualTo(THIS_JVM);
  }

  @Test
  void forksWhenAskedOrWhenTheSpecNeedsAProcess() throws InterruptedException {
    for (AppSpec.Builder spec :
        List.of(
            AppSpec.builder(WhichJvm.class).forked(true),
            AppSpec.builder(WhichJvm.class).env("A", "b"),
            AppSpec.builder(WhichJvm.class).jvmOption("-ea"))) {
      assertThat(stdoutOf(spec)).containsOnlyDigits().isNotEqualTo(THIS_JVM);
    }
  }

  @Test
  void programsSideBySideKeepTheirOwnOutputAndContext() throws InterruptedException {
    List<Run> runs =
        IntStream.range(0, PROGRAMS)
            .mapToObj(i -> launcher.launch(AppSpec.builder(Chatter.class).args("p" + i).build()))
            .toList();

    for (int i = 0; i < PROGRAMS; i++) {
      Run run = runs.get(i);
      assertThat(run.await().succeeded()).isTrue();
      assertThat(run.stdout()).isEqualTo(("p" + i + "\n").repeat(50));
      assertThat(run.stderr()).isEqualTo(run.id());
    }
  }

  @Test
  void anExitThatCannotBeForeseenNeverEndsTheTestsJvmSilently(@TempDir Path folder)
      throws Exception {
    Path output = folder.resolve("output");
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                UnitTest.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(jvm.waitFor(2, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      jvm.destroyForcibly();
    }

    assertThat(output).content(UTF_8).contains("System.exit", "ExitsThroughAHelper", "forked");
    assertThat(jvm.exitValue()).isNotZero();
  }

  @Test
  void closingTheLauncherCancelsItsRuns(@TempDir Path root, @TempDir Path folder) throws Exception {
    Map<String, String> settings = Map.of("yarnapp.root", root.resolve("records").toString());
    Stage stage = new Stage(folder);
    String id;
    try (Launcher brief = Launcher.open("local", settings)) {
      id = brief.launch(AppSpec.builder(Waiter.class).args(stage.toString()).build()).id();
      org.awaitility.Awaitility.await()
          .dontCatchUncaughtExceptions()
          .atMost(Duration.ofMinutes(1))
          .until(() -> stage.reached(Stage.STARTED));
    }

    try (Launcher later = Launcher.open("local", settings)) {
      assertThat(later.attach(id).status().state()).isEqualTo(RunState.CANCELLED);
    }
  }

  @Test
  void whatOnlyAClusterHasIsRefusedByName() {
    Map.of(
            "fast", AppSpec.builder(WhichJvm.class).nodeLabel("fast"),
            "yarn.io/gpu", AppSpec.builder(WhichJvm.class).resource("yarn.io/gpu", 1),
            "python:3", AppSpec.builder(WhichJvm.class).dockerImage("python:3"),
            "hdfs:///lib/a.jar", AppSpec.builder(WhichJvm.class).jar("hdfs:///lib/a.jar"))
        .forEach((cause, spec) ->
            assertThatThrownBy(() -> launcher.launch(spec.build()))
                .isInstanceOf(LaunchException.class)
                .hasMessageContaining(cause));
  }
}
