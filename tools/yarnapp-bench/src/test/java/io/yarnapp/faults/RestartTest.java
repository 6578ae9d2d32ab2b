package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.Faults;
import io.yarnapp.testkit.Recovery;
import io.yarnapp.testkit.StateStore;
import io.yarnapp.testkit.TestCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One SIGKILL of the ResourceManager meets runs of both backends in every phase of their life. */
class RestartTest {
  @Test
  void workPreservingRestartDisturbsNothing() throws Exception {
    restart(Recovery.WORK_PRESERVING, StateStore.LEVELDB, Placement.SHARED);
  }

  @Test
  void restartThatKillsContainersLosesOnlyRunningPrograms() throws Exception {
    restart(Recovery.APPLICATIONS, StateStore.LOCAL_DISK, Placement.SHARED);
  }

  @Test
  void withRecoveryOffTheClientSubmitsAgain() throws Exception {
    restart(Recovery.OFF, StateStore.HDFS, Placement.SHARED);
  }

  @Tag("faults")
  @ParameterizedTest
  @CsvSource({
    "WORK_PRESERVING, HDFS,       SEPARATE",
    "WORK_PRESERVING, LOCAL_DISK, SHARED",
    "WORK_PRESERVING, ZOOKEEPER,  SHARED",
    "APPLICATIONS,    HDFS,       SHARED",
    "APPLICATIONS,    LEVELDB,    SEPARATE",
    "APPLICATIONS,    ZOOKEEPER,  SHARED",
    "OFF,             HDFS,       SEPARATE"
  })
  void restart(Recovery recovery, StateStore store, Placement placement) throws Exception {
    meetEveryPhase(
        TestCluster.builder().recovery(recovery, store),
        recovery == Recovery.WORK_PRESERVING,
        placement,
        faults -> {
          faults.resourceManager().kill();
          faults.resourceManager().start();
        });
  }

  @Tag("faults")
  @Test
  void failOverDisturbsNothing() throws Exception {
    meetEveryPhase(
        TestCluster.builder().highAvailability(), true, Placement.SHARED, Faults::failOver);
  }

  private static void meetEveryPhase(
      ClusterBuilder cluster, boolean preserving, Placement placement, Consumer<Faults> fault)
      throws Exception {
    // 8 GiB for ApplicationMasters: one large one holds the queue, and then the rest start at once.
    cluster.setting("yarn.scheduler.capacity.root.narrow.maximum-am-resource-percent", "0.25");
    try (Stage stage = new Stage(cluster)) {
      Subject blocker =
          stage.launch(
              "native-am",
              "blocker",
              spec -> spec.queue("narrow").placement(Placement.SHARED).memory(Size.parse("7g")));
      List<Subject> running =
          new ArrayList<>(stage.launchOnBoth("running", spec -> spec.placement(placement)));
      running.add(blocker);
      List<Subject> restartable =
          preserving
              ? List.of()
              : stage.launchOnBoth("restartable", spec -> spec.placement(placement).restarts(1));
      List<Subject> ended = stage.launchOnBoth("ended", spec -> spec.placement(placement));
      all(running, restartable, ended).forEach(Subject::awaitWorking);
      List<Subject> queued =
          stage.launchOnBoth("queued", spec -> spec.queue("narrow").placement(placement));
      queued.forEach(Subject::run);

      ended.forEach(subject -> subject.trace().release(7));
      Stage.await("programs to end")
          .until(() -> ended.stream().noneMatch(subject -> subject.trace().ends().isEmpty()));
      List<Subject> submitted = stage.launchOnBoth("submitted", spec -> spec.queue("narrow"));
      // The record is written just before the submission is sent.
      Stage.await("a launch to reach YARN")
          .pollInterval(Duration.ofMillis(1))
          .until(
              () ->
                  submitted.stream()
                      .allMatch(
                          subject ->
                              stage.launcher("native-am").find(subject.trace().key()).isPresent()));
      assertThat(all(queued, submitted)).allMatch(subject -> subject.trace().starts().isEmpty());
      fault.accept(stage.faults);

      all(queued, submitted).forEach(Subject::succeed);
      if (preserving) {
        running.forEach(subject -> awaitRegistered(stage, subject));
        running.forEach(Subject::succeed);
      }
      running.forEach(subject -> subject.expect(preserving ? RunState.SUCCEEDED : RunState.LOST));
      restartable.forEach(subject -> subject.awaitWorking(2));
      restartable.forEach(subject -> subject.trace().releaseStart(2, 0));
      all(queued, submitted, restartable).forEach(subject -> subject.expect(RunState.SUCCEEDED));
      ended.forEach(subject -> assertThat(subject.expect(RunState.FAILED).exitCode()).hasValue(7));
      if (preserving) {
        assertContainerIdsHaveAnEpoch(stage);
      }
      stage.awaitQuiet();
      all(running, ended, queued, submitted).forEach(Subject::assertStartedOnce);
      restartable.forEach(Subject::assertRestartedFromItsCheckpoint);
      stage.awaitNoStaging();
    }
  }

  private static void assertContainerIdsHaveAnEpoch(Stage stage) throws Exception {
    AppSpec spec = AppSpec.command("printenv").args("CONTAINER_ID").build();
    for (String backend : Stage.BACKENDS) {
      Run run = stage.launcher(backend).launch(spec);
      assertThat(run.await(Stage.PATIENCE).state()).isEqualTo(RunState.SUCCEEDED);
      assertThat(run.stdout()).startsWith("container_e");
    }
  }

  /** A recovered application is only ACCEPTED until its ApplicationMaster has come back. */
  private static void awaitRegistered(Stage stage, Subject subject) {
    ApplicationId id = ApplicationId.fromString(subject.applicationId());
    Stage.await(subject.trace().key() + " to register again")
        .until(
            () ->
                stage.cluster.yarnClient().getApplicationReport(id).getYarnApplicationState()
                    == YarnApplicationState.RUNNING);
  }

  @SafeVarargs
  private static List<Subject> all(List<Subject>... groups) {
    List<Subject> all = new ArrayList<>();
    for (List<Subject> group : groups) {
      all.addAll(group);
    }
    return all;
  }
}
