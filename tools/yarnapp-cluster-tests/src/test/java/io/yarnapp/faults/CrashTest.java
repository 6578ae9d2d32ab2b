package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.Launcher;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.TracedLaunch;
import io.yarnapp.soak.Client;
import io.yarnapp.soak.Trace;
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
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.SignalContainerCommand;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Clients, containers and nodes die, and the ResourceManager is away or has forgotten. */
@Tag("faults")
@ParameterizedClass(name = "YARN remembers {0} finished applications")
@MethodSource("remembered")
class CrashTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static final int KILL_POINTS = 4;
  private static FaultCluster site;

  @Parameter int remembered;

  static Stream<Integer> remembered() {
    return Repeats.of(List.of(0), List.of(1000));
  }

  @BeforeParameterizedClassInvocation
  static void startCluster(int remembered) throws IOException {
    site =
        CLUSTERS.start(
            TestCluster.builder()
                .setting(YarnConfiguration.RM_MAX_COMPLETED_APPLICATIONS, "" + remembered));
  }

  @AfterParameterizedClassInvocation
  static void stopCluster() {
    site.close();
  }

  @AfterEach
  void leaveTheClusterWhole() throws Exception {
    site.faults.resourceManager().start();
    site.closeLaunchers();
    // What a failed test leaves running must not fail the next.
    for (ApplicationReport application : site.liveApplications()) {
      site.cluster.yarnClient().killApplication(application.getApplicationId());
    }
    site.faults.containers().forEach(ContainerProcess::kill);
  }

  @Test
  void secondClientFinishesWhatAKilledOneBegan() throws Exception {
    List<TracedLaunch> launches = new ArrayList<>();
    for (String backend : FaultCluster.BACKENDS) {
      // The first launch fills the cache, so the second gives the length of those that follow.
      killClientAfter(Long.MAX_VALUE, backend, launches);
      long length = killClientAfter(Long.MAX_VALUE, backend, launches).orElseThrow();
      int point = 1;
      while (point <= KILL_POINTS) {
        OptionalLong returned =
            killClientAfter(length * point / (KILL_POINTS + 1), backend, launches);
        if (returned.isPresent()) {
          // The kill came too late to count, so it is made again, sooner.
          length = returned.getAsLong();
        } else {
          point++;
        }
      }
    }

    launches.forEach(launch -> assertThat(launch.expect(RunState.FAILED).exitCode()).hasValue(7));
    site.awaitQuiet();
    launches.forEach(TracedLaunch::assertStartedOnce);
  }

  /**
   * Kills a client this far into a launch, or when the launch returns, and launches its key again.
   * Returns the nanoseconds that the client's launch took, or nothing if the kill cut it short.
   */
  private static OptionalLong killClientAfter(
      long nanos, String backend, List<TracedLaunch> launches) throws IOException {
    Trace trace = site.trace(backend + "-killed-client");
    trace.release(7);
    long elapsed;
    try (Client client = new Client(backend, site.settings(), site.cluster.directory())) {
      client.order(trace, 0, Placement.AUTO);
      FaultCluster.await("the launch to begin").until(trace::launching);
      long began = System.nanoTime();
      FaultCluster.await("the moment to kill")
          .until(() -> trace.launched() || System.nanoTime() - began > nanos);
      elapsed = System.nanoTime() - began;
    }
    Run run = site.launcher(backend).launch(trace.spec().build());
    launches.add(new TracedLaunch(trace, CompletableFuture.completedFuture(run)));
    return trace.launched() ? OptionalLong.of(elapsed) : OptionalLong.empty();
  }

  @ParameterizedTest
  @EnumSource(names = {"SHARED", "SEPARATE"})
  void stoppedContainerIsLostThoughItsProgramExitsWithZero(Placement placement) throws Exception {
    List<TracedLaunch> once = site.launchOnBoth("once", spec -> spec.placement(placement));
    List<TracedLaunch> restartable =
        site.launchOnBoth("restartable", spec -> spec.placement(placement).restarts(1));

    for (TracedLaunch launch : Stream.concat(once.stream(), restartable.stream()).toList()) {
      launch.awaitWorking();
      List<ContainerProcess> containers = site.faults.containers(launch.applicationId());
      site.cluster
          .yarnClient()
          .signalToContainer(
              containers.get(containers.size() - 1).id(), SignalContainerCommand.GRACEFUL_SHUTDOWN);
    }

    once.forEach(launch ->
        assertThat(launch.expect(RunState.LOST).message()).containsIgnoringCase("container"));
    restartable.forEach(launch -> launch.awaitWorking(2));
    restartable.forEach(TracedLaunch::succeed);
    restartable.forEach(launch -> launch.expect(RunState.SUCCEEDED));
    site.awaitQuiet();
    once.forEach(TracedLaunch::assertStartedOnce);
    restartable.forEach(TracedLaunch::assertRestartedFromItsCheckpoint);
  }

  @Test
  void failingAfterTheNodeHasRemovedItsFilesIsALossAndSucceedingIsNot() throws Exception {
    List<TracedLaunch> failing = site.launchOnBoth("files-lost", spec -> spec.restarts(1));
    List<TracedLaunch> succeeding = site.launchOnBoth("files-lost", spec -> spec);
    for (TracedLaunch launch : Stream.concat(failing.stream(), succeeding.stream()).toList()) {
      launch.awaitWorking();
      Path work =
          Files.readSymbolicLink(Paths.get("/proc", launch.trace().workers().get(0), "cwd"));
      LocalFiles.deleteTree(work.getParent().getParent());
    }
    failing.forEach(launch -> launch.trace().releaseStart(1, 9));
    succeeding.forEach(TracedLaunch::succeed);

    failing.forEach(launch -> launch.awaitWorking(2));
    failing.forEach(TracedLaunch::succeed);
    failing.forEach(launch -> launch.expect(RunState.SUCCEEDED));
    succeeding.forEach(launch -> launch.expect(RunState.SUCCEEDED));
    site.awaitQuiet();
    failing.forEach(TracedLaunch::assertRestartedFromItsCheckpoint);
    succeeding.forEach(TracedLaunch::assertStartedOnce);
  }

  @Test
  void supersededAttemptStopsAndCannotWriteTheOutcome() throws Exception {
    List<TracedLaunch> lingering = site.launchOnBoth("lingering", spec -> spec.restarts(1));
    List<TracedLaunch> failing = site.launchOnBoth("failing", spec -> spec.restarts(1));
    List<TracedLaunch> all = Stream.concat(lingering.stream(), failing.stream()).toList();
    all.forEach(TracedLaunch::awaitWorking);
    List<ContainerProcess> old = site.faults.containers();

    // A NodeManager that starts again knows nothing of its old containers, and YARN replaces them.
    old.forEach(ContainerProcess::pause);
    site.faults.nodeManager().kill();
    site.faults.nodeManager().start();
    all.forEach(launch -> launch.awaitWorking(2));
    failing.forEach(launch -> launch.trace().releaseStart(1, 9));
    assertThat(old).hasSameSizeAs(all).allMatch(ContainerProcess::alive);
    old.forEach(ContainerProcess::resume);

    FaultCluster.await("the old containers to end")
        .until(() -> old.stream().noneMatch(ContainerProcess::alive));
    all.forEach(launch -> awaitEndOfFirstProgram(launch));
    all.forEach(launch -> launch.trace().releaseStart(2, 0));
    all.forEach(launch -> assertThat(launch.expect(RunState.SUCCEEDED).attempts()).isEqualTo(2));
    site.awaitQuiet();
    all.forEach(TracedLaunch::assertRestartedFromItsCheckpoint);
  }

  @Test
  void runsEndAndAreCancelledWhileTheResourceManagerIsDown() throws Exception {
    List<TracedLaunch> ending = site.launchOnBoth("ending", spec -> spec);
    TracedLaunch blocker = site.launch("native-am", "cancelled", spec -> spec.queue("single"));
    List<TracedLaunch> cancelled =
        List.of(blocker, site.launch("mapreduce", "cancelled", spec -> spec));
    ending.forEach(TracedLaunch::awaitWorking);
    cancelled.forEach(TracedLaunch::awaitWorking);
    List<TracedLaunch> queued = site.launchOnBoth("queued", spec -> spec.queue("single"));
    queued.forEach(TracedLaunch::run);

    site.faults.resourceManager().kill();

    for (TracedLaunch launch : queued) {
      FaultCluster.await("the outage to be reported")
          .untilAsserted(() ->
              assertThat(launch.run().status().waitingFor().orElse(""))
                  .contains("ResourceManager"));
      // A timeout gives the reason that the launcher last heard, and it asks once a second.
      FaultCluster.await("a timeout to name the outage")
          .untilAsserted(() ->
              assertThatThrownBy(() -> launch.run().await(Duration.ofMillis(200)))
                  .isInstanceOf(TimeoutException.class)
                  .hasMessageContaining("ResourceManager"));
    }
    ending.forEach(launch -> assertThat(launch.run().status().state()).isEqualTo(RunState.RUNNING));
    ending.forEach(launch -> launch.trace().release(7));
    ending.forEach(launch -> assertThat(launch.expect(RunState.FAILED).exitCode()).hasValue(7));
    for (TracedLaunch launch : Stream.concat(queued.stream(), cancelled.stream()).toList()) {
      launch.run().cancel();
      launch.expect(RunState.CANCELLED);
    }
    cancelled.forEach(launch -> awaitEndOfFirstProgram(launch));
    List<TracedLaunch> late = site.launchOnBoth("late", spec -> spec);
    late.forEach(TracedLaunch::succeed);

    site.faults.resourceManager().start();

    late.forEach(launch -> launch.expect(RunState.SUCCEEDED));
    site.awaitQuiet();
    Stream.of(ending, cancelled, late)
        .flatMap(List::stream)
        .forEach(TracedLaunch::assertStartedOnce);
    assertThat(queued).allMatch(launch -> launch.trace().starts().isEmpty());
  }

  @Test
  void onlyAClientThatHasTheSecretsSubmitsAgain() throws Exception {
    site.launch("native-am", "blocker", spec -> spec.queue("single")).awaitWorking();
    List<TracedLaunch> queued =
        site.launchOnBoth("secret", spec -> spec.queue("single").secret("password", "hush"));
    List<String> first = queued.stream().map(TracedLaunch::applicationId).toList();
    site.closeLaunchers();
    site.faults.resourceManager().kill();
    site.faults.resourceManager().start();

    TracedLaunch resumed = attach(queued.get(0));
    RunStatus status = resumed.run().status();
    assertThat(status.waitingFor().orElseThrow()).contains("only a client that has its secrets");
    assertThat(status.applicationId()).isEqualTo(first.get(0));
    resumed.succeed();
    site.launcher("mapreduce").launch(resumed.trace().spec().secret("password", "hush").build());
    resumed.expect(RunState.SUCCEEDED);

    Map<String, String> impatient = site.settings();
    impatient.put("yarnapp.patience", "1s");
    try (Launcher launcher = Launcher.open("native-am", impatient)) {
      assertThat(
              launcher.attach(queued.get(1).trace().key()).await(FaultCluster.PATIENCE).message())
          .contains("Nothing started", "secrets");
    }
  }

  @Test
  void forgottenApplicationGivesItsStoredOutcomeOrLost() throws Exception {
    List<TracedLaunch> finished = site.launchOnBoth("finished", spec -> spec);
    List<TracedLaunch> killed = site.launchOnBoth("killed", spec -> spec);
    finished.forEach(TracedLaunch::awaitWorking);
    killed.forEach(TracedLaunch::awaitWorking);
    List<ContainerProcess> victims =
        killed.stream()
            .flatMap(launch -> site.faults.containers(launch.applicationId()).stream())
            .toList();
    site.closeLaunchers();

    finished.forEach(launch -> launch.trace().release(7));
    FaultCluster.await("the other containers to end")
        .until(() -> site.faults.containers().size() == victims.size());
    site.faults.resourceManager().kill();
    victims.forEach(ContainerProcess::kill);
    site.faults.resourceManager().start();

    finished.forEach(
        launch -> assertThat(attach(launch).expect(RunState.FAILED).exitCode()).hasValue(7));
    killed.forEach(launch -> assertThat(attach(launch).expect(RunState.LOST).exitCode()).isEmpty());
    site.awaitQuiet();
    finished.forEach(TracedLaunch::assertStartedOnce);
    killed.forEach(TracedLaunch::assertStartedOnce);
  }

  private static TracedLaunch attach(TracedLaunch earlier) {
    Run run = site.launcher("mapreduce").attach(earlier.trace().key());
    return new TracedLaunch(earlier.trace(), CompletableFuture.completedFuture(run));
  }

  private static void awaitEndOfFirstProgram(TracedLaunch launch) {
    long pid = Long.parseLong(launch.trace().workers().get(0));
    // A process that has ended has no command, even if nobody has collected its status yet.
    FaultCluster.await(launch.trace().key() + " to be stopped")
        .until(() -> ProcessHandle.of(pid).flatMap(process -> process.info().command()).isEmpty());
  }
}
