package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.Launcher;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.bench.soak.Client;
import io.yarnapp.bench.soak.Trace;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.testkit.ContainerProcess;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.SignalContainerCommand;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients, containers and nodes die, and the ResourceManager is away or has forgotten. */
@Tag("faults")
@ParameterizedClass(name = "YARN remembers {0} finished applications")
@ValueSource(ints = {1000, 0})
class CrashTest {
  private static final int KILL_POINTS = 4;
  private static Stage stage;

  @Parameter int remembered;

  @BeforeParameterizedClassInvocation
  static void startCluster(int remembered) throws IOException {
    stage =
        new Stage(
            TestCluster.builder()
                .setting(YarnConfiguration.RM_MAX_COMPLETED_APPLICATIONS, "" + remembered));
  }

  @AfterParameterizedClassInvocation
  static void stopCluster() {
    stage.close();
  }

  @AfterEach
  void leaveTheClusterWhole() throws Exception {
    stage.faults.resourceManager().start();
    stage.closeLaunchers();
    // What a failed test leaves running must not fail the next.
    for (ApplicationReport application : stage.liveApplications()) {
      stage.cluster.yarnClient().killApplication(application.getApplicationId());
    }
    stage.faults.containers().forEach(ContainerProcess::kill);
  }

  @Test
  void secondClientFinishesWhatAKilledOneBegan() throws Exception {
    List<Subject> subjects = new ArrayList<>();
    for (String backend : Stage.BACKENDS) {
      long launchNanos = 0;
      // The first launch is left to return. Its length spreads the later kills over a launch.
      for (int point = 0; point <= KILL_POINTS; point++) {
        Trace trace = stage.trace(backend + "-killed-client");
        trace.release(7);
        try (Client client = new Client(backend, stage.settings(), stage.cluster.directory())) {
          client.order(trace, 0, Placement.AUTO);
          Stage.await("the launch to begin").until(() -> Client.launching(trace));
          long began = System.nanoTime();
          long limit = point == 0 ? Long.MAX_VALUE : launchNanos * point / (KILL_POINTS + 1);
          Stage.await("the moment to kill")
              .until(() -> Client.launched(trace) || System.nanoTime() - began > limit);
          launchNanos = point == 0 ? System.nanoTime() - began : launchNanos;
        }
        subjects.add(
            new Subject(
                trace,
                CompletableFuture.completedFuture(
                    stage.launcher(backend).launch(trace.spec().build()))));
      }
    }

    subjects.forEach(subject -> assertThat(subject.expect(RunState.FAILED).exitCode()).hasValue(7));
    stage.awaitQuiet();
    subjects.forEach(Subject::assertStartedOnce);
  }

  @ParameterizedTest
  @EnumSource(names = {"SHARED", "SEPARATE"})
  void stoppedContainerIsLostThoughItsProgramExitsWithZero(Placement placement) throws Exception {
    List<Subject> once = stage.launchOnBoth("once", spec -> spec.placement(placement));
    List<Subject> restartable =
        stage.launchOnBoth("restartable", spec -> spec.placement(placement).restarts(1));

    for (Subject subject : Stream.concat(once.stream(), restartable.stream()).toList()) {
      subject.awaitWorking();
      List<ContainerProcess> containers = stage.faults.containers(subject.applicationId());
      stage
          .cluster
          .yarnClient()
          .signalToContainer(
              containers.get(containers.size() - 1).id(), SignalContainerCommand.GRACEFUL_SHUTDOWN);
    }

    once.forEach(
        subject ->
            assertThat(subject.expect(RunState.LOST).message()).containsIgnoringCase("container"));
    restartable.forEach(subject -> subject.awaitWorking(2));
    restartable.forEach(Subject::succeed);
    restartable.forEach(subject -> subject.expect(RunState.SUCCEEDED));
    stage.awaitQuiet();
    once.forEach(Subject::assertStartedOnce);
    restartable.forEach(Subject::assertRestartedFromItsCheckpoint);
  }

  @Test
  void failingAfterTheNodeHasRemovedItsFilesIsALossAndSucceedingIsNot() throws Exception {
    List<Subject> failing = stage.launchOnBoth("stripped", spec -> spec.restarts(1));
    List<Subject> succeeding = stage.launchOnBoth("stripped", spec -> spec);
    for (Subject subject : Stream.concat(failing.stream(), succeeding.stream()).toList()) {
      subject.awaitWorking();
      Path work =
          Files.readSymbolicLink(Paths.get("/proc", subject.trace().workers().get(0), "cwd"));
      LocalFiles.deleteTree(work.getParent().getParent());
    }
    failing.forEach(subject -> subject.trace().releaseStart(1, 9));
    succeeding.forEach(Subject::succeed);

    failing.forEach(subject -> subject.awaitWorking(2));
    failing.forEach(Subject::succeed);
    failing.forEach(subject -> subject.expect(RunState.SUCCEEDED));
    succeeding.forEach(subject -> subject.expect(RunState.SUCCEEDED));
    stage.awaitQuiet();
    failing.forEach(Subject::assertRestartedFromItsCheckpoint);
    succeeding.forEach(Subject::assertStartedOnce);
  }

  @Test
  void supersededAttemptStopsAndCannotWriteTheOutcome() throws Exception {
    List<Subject> lingering = stage.launchOnBoth("lingering", spec -> spec.restarts(1));
    List<Subject> failing = stage.launchOnBoth("failing", spec -> spec.restarts(1));
    List<Subject> all = Stream.concat(lingering.stream(), failing.stream()).toList();
    all.forEach(Subject::awaitWorking);
    List<ContainerProcess> old = stage.faults.containers();

    // A NodeManager that starts again knows nothing of its old containers, and YARN replaces them.
    old.forEach(ContainerProcess::pause);
    stage.faults.nodeManager().kill();
    stage.faults.nodeManager().start();
    all.forEach(subject -> subject.awaitWorking(2));
    failing.forEach(subject -> subject.trace().releaseStart(1, 9));
    assertThat(old).hasSameSizeAs(all).allMatch(ContainerProcess::alive);
    old.forEach(ContainerProcess::resume);

    Stage.await("the old containers to end")
        .until(() -> old.stream().noneMatch(ContainerProcess::alive));
    all.forEach(subject -> awaitEndOfFirstProgram(subject));
    all.forEach(subject -> subject.trace().releaseStart(2, 0));
    all.forEach(subject -> assertThat(subject.expect(RunState.SUCCEEDED).attempts()).isEqualTo(2));
    stage.awaitQuiet();
    all.forEach(Subject::assertRestartedFromItsCheckpoint);
  }

  @Test
  void runsEndAndAreCancelledWhileTheResourceManagerIsDown() throws Exception {
    List<Subject> ending = stage.launchOnBoth("ending", spec -> spec);
    Subject blocker = stage.launch("native-am", "cancelled", spec -> spec.queue("single"));
    List<Subject> cancelled =
        List.of(blocker, stage.launch("mapreduce", "cancelled", spec -> spec));
    ending.forEach(Subject::awaitWorking);
    cancelled.forEach(Subject::awaitWorking);
    List<Subject> queued = stage.launchOnBoth("queued", spec -> spec.queue("single"));
    queued.forEach(Subject::run);

    stage.faults.resourceManager().kill();

    for (Subject subject : queued) {
      Stage.await("the outage to be reported")
          .untilAsserted(
              () ->
                  assertThat(subject.run().status().waitingFor().orElse(""))
                      .contains("ResourceManager"));
      // A timeout gives the reason that the launcher last heard, and it asks once a second.
      Stage.await("a timeout to name the outage")
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> subject.run().await(Duration.ofMillis(200)))
                      .isInstanceOf(TimeoutException.class)
                      .hasMessageContaining("ResourceManager"));
    }
    ending.forEach(
        subject -> assertThat(subject.run().status().state()).isEqualTo(RunState.RUNNING));
    ending.forEach(subject -> subject.trace().release(7));
    ending.forEach(subject -> assertThat(subject.expect(RunState.FAILED).exitCode()).hasValue(7));
    for (Subject subject : Stream.concat(queued.stream(), cancelled.stream()).toList()) {
      subject.run().cancel();
      subject.expect(RunState.CANCELLED);
    }
    cancelled.forEach(subject -> awaitEndOfFirstProgram(subject));
    List<Subject> late = stage.launchOnBoth("late", spec -> spec);
    late.forEach(Subject::succeed);

    stage.faults.resourceManager().start();

    late.forEach(subject -> subject.expect(RunState.SUCCEEDED));
    stage.awaitQuiet();
    Stream.of(ending, cancelled, late).flatMap(List::stream).forEach(Subject::assertStartedOnce);
    assertThat(queued).allMatch(subject -> subject.trace().starts().isEmpty());
  }

  @Test
  void onlyAClientThatHasTheSecretsSubmitsAgain() throws Exception {
    stage.launch("native-am", "blocker", spec -> spec.queue("single")).awaitWorking();
    List<Subject> queued =
        stage.launchOnBoth("secret", spec -> spec.queue("single").secret("password", "hush"));
    List<String> first = queued.stream().map(Subject::applicationId).toList();
    stage.closeLaunchers();
    stage.faults.resourceManager().kill();
    stage.faults.resourceManager().start();

    Subject resumed = attach(queued.get(0));
    RunStatus status = resumed.run().status();
    assertThat(status.waitingFor().orElseThrow()).contains("only a client that has its secrets");
    assertThat(status.applicationId()).isEqualTo(first.get(0));
    resumed.succeed();
    stage.launcher("mapreduce").launch(resumed.trace().spec().secret("password", "hush").build());
    resumed.expect(RunState.SUCCEEDED);

    Map<String, String> impatient = stage.settings();
    impatient.put("yarnapp.patience", "1s");
    try (Launcher launcher = Launcher.open("native-am", impatient)) {
      assertThat(launcher.attach(queued.get(1).trace().key()).await(Stage.PATIENCE).message())
          .contains("Nothing started", "secrets");
    }
  }

  @Test
  void forgottenApplicationGivesItsStoredOutcomeOrLost() throws Exception {
    List<Subject> finished = stage.launchOnBoth("finished", spec -> spec);
    List<Subject> killed = stage.launchOnBoth("killed", spec -> spec);
    finished.forEach(Subject::awaitWorking);
    killed.forEach(Subject::awaitWorking);
    List<ContainerProcess> victims =
        killed.stream()
            .flatMap(subject -> stage.faults.containers(subject.applicationId()).stream())
            .toList();
    stage.closeLaunchers();

    finished.forEach(subject -> subject.trace().release(7));
    Stage.await("the other containers to end")
        .until(() -> stage.faults.containers().size() == victims.size());
    stage.faults.resourceManager().kill();
    victims.forEach(ContainerProcess::kill);
    stage.faults.resourceManager().start();

    finished.forEach(
        subject -> assertThat(attach(subject).expect(RunState.FAILED).exitCode()).hasValue(7));
    killed.forEach(
        subject -> assertThat(attach(subject).expect(RunState.LOST).exitCode()).isEmpty());
    stage.awaitQuiet();
    finished.forEach(Subject::assertStartedOnce);
    killed.forEach(Subject::assertStartedOnce);
  }

  private static Subject attach(Subject earlier) {
    Run run = stage.launcher("mapreduce").attach(earlier.trace().key());
    return new Subject(earlier.trace(), CompletableFuture.completedFuture(run));
  }

  private static void awaitEndOfFirstProgram(Subject subject) {
    long pid = Long.parseLong(subject.trace().workers().get(0));
    // A process that has ended has no command, even if nobody has collected its status yet.
    Stage.await(subject.trace().key() + " to be stopped")
        .until(() -> ProcessHandle.of(pid).flatMap(process -> process.info().command()).isEmpty());
  }
}
