package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.programs.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What all topics share: a launcher, scratch space, and ways to launch and watch programs. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.CONCURRENT)
abstract class Contract {
  /** Bounds a wait for something that must happen, on however busy a machine. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  final Subject subject;
  Launcher launcher;
  private Path scratch;
  private final List<Launcher> launchers = new CopyOnWriteArrayList<>();
  private final List<Stage> stages = new CopyOnWriteArrayList<>();

  Contract(Subject subject) {
    this.subject = subject;
  }

  @BeforeAll
  final void openLauncher(@TempDir Path folder) {
    scratch = folder;
    launcher = open(Collections.emptyMap());
  }

  /** Programs that a failed test left waiting would hold the cluster against other topics. */
  @AfterAll
  final void releaseProgramsAndCloseLaunchers() {
    stages.forEach(stage -> stage.mark(Stage.RELEASED));
    launchers.forEach(Launcher::close);
  }

  /** Opens another launcher, which is closed after the topic's last test. */
  final Launcher open(Map<String, String> overrides) {
    Map<String, String> settings = new HashMap<>(subject.settings(scratch));
    settings.putAll(overrides);
    Launcher opened = Launcher.open(subject.backend(), settings);
    launchers.add(opened);
    return opened;
  }

  final Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "folder");
  }

  final Stage newStage() throws IOException {
    Stage stage = new Stage(newFolder());
    stages.add(stage);
    return stage;
  }

  /** Starts a spec for one of the suite's programs, which take their stage first. */
  final AppSpec.Builder spec(Class<?> program, Stage stage) {
    return subject.place(AppSpec.builder(program)).args(stage.toString());
  }

  /** Starts a spec for a shell script, the cheapest program, after marking its start. */
  final AppSpec.Builder shell(String script, Stage stage) {
    return subject
        .place(AppSpec.command("sh"))
        .args("-c", "echo $$ >> \"$0\"; " + script, stage.file(Stage.STARTED).toString());
  }

  /** Waits for the end, and shows the outcome's own explanation if the state is another. */
  static Outcome awaitState(Run run, RunState expected)
      throws InterruptedException, TimeoutException {
    Outcome outcome = run.await(PATIENCE);
    assertThat(outcome.state())
        .as("%s%n%s", outcome.message(), outcome.stderrTail())
        .isEqualTo(expected);
    return outcome;
  }

  /** Waits for a program's event, but not beyond the end of its run. */
  static void awaitEvent(Run run, Stage stage, String event) {
    CompletableFuture<Outcome> end = run.future();
    eventually().until(() -> stage.reached(event) || end.isDone());
    assertThat(stage.reached(event))
        .as(() -> event + " before " + end.join().message() + "\n" + end.join().stderrTail())
        .isTrue();
  }

  static org.awaitility.core.ConditionFactory eventually() {
    // By default Awaitility would take over uncaught exceptions from the topics that run beside.
    return org.awaitility.Awaitility.await().dontCatchUncaughtExceptions().atMost(PATIENCE);
  }

  /** Checks that a launch is refused, says so, and names each of the causes. */
  static void assertRefused(Launcher launcher, AppSpec.Builder spec, String... causes) {
    assertThatThrownBy(() -> launcher.launch(spec.build()))
        .hasMessageContainingAll(causes)
        .isInstanceOfSatisfying(
            LaunchException.class, refusal -> assertThat(refusal.mayHaveStarted()).isFalse());
  }

  /** Launches each spec through a launcher of its own, all at the same moment. */
  final List<Run> launchAtOnce(Map<String, String> overrides, List<AppSpec> specs)
      throws InterruptedException, ExecutionException {
    CyclicBarrier line = new CyclicBarrier(specs.size());
    List<Callable<Run>> launches = new ArrayList<>();
    for (AppSpec spec : specs) {
      Launcher own = open(overrides);
      launches.add(() -> {
        line.await();
        return own.launch(spec);
      });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Run> runs = new ArrayList<>();
      for (Future<Run> launch : threads.invokeAll(launches)) {
        runs.add(launch.get());
      }
      return runs;
    } finally {
      threads.shutdownNow();
    }
  }
}
