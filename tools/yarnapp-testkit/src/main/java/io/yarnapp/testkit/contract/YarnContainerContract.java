package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.programs.Filler;
import io.yarnapp.testkit.contract.programs.Silent;
import io.yarnapp.testkit.contract.programs.Sleepers;
import io.yarnapp.testkit.contract.programs.Stage;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A program gets the container that it asked for, and YARN is told the truth about it. */
public abstract class YarnContainerContract extends YarnContract {
  private static final String WIDGET = "example.com/widget";

  /**
   * MapReduce counts from a task's launch, so this has to cover the start of a JVM on a busy
   * machine.
   */
  private static final int TASK_TIMEOUT_SECONDS = 25;

  private Launcher impatient;

  protected YarnContainerContract(Subject subject) {
    super(subject);
  }

  @BeforeAll
  final void openWithAShortTaskTimeoutAndNoHistoryServer() {
    Map<String, String> settings = new HashMap<>();
    settings.put("mapreduce.task.timeout", TASK_TIMEOUT_SECONDS + "000");
    settings.put("mapreduce.task.timeout.check-interval-ms", "500");
    settings.put("mapreduce.jobhistory.address", "");
    impatient = open(settings);
  }

  @Test
  void aSilentProgramIsLeftAloneInTheContainerThatItAskedFor() throws Exception {
    Stage stage = newStage();
    AppSpec.Builder spec =
        spec(Silent.class, stage)
            .args(String.valueOf(subject.isJob() ? TASK_TIMEOUT_SECONDS + 2 : 0))
            .isolated(true)
            .name("silent one")
            .queue("hive")
            .tag("nightly")
            .priority(7)
            .vcores(2)
            .nodeLabel("fast");
    if (subject.takesAnyResourceName()) {
      spec.resource(WIDGET, 1);
    } else {
      assertRefused(launcher, spec.build().toBuilder().resource(WIDGET, 1), WIDGET);
    }

    Run run = impatient.launch(spec.build());

    awaitEvent(run, stage, Stage.STARTED);
    String application = run.status().applicationId();
    ApplicationReport live = report(application);
    List<ContainerReport> containers =
        cluster().yarnClient().getContainers(live.getCurrentApplicationAttemptId());
    stage.mark(Stage.RELEASED);
    Outcome outcome = awaitState(run, RunState.SUCCEEDED);
    assertThat(outcome.attempts()).isEqualTo(stage.starts()).isOne();
    assertThat(outcome.results()).containsEntry("seesHadoop", "false");
    assertThat(live.getName()).contains("silent one");
    assertThat(live.getQueue()).endsWith("hive");
    assertThat(live.getApplicationTags()).contains("nightly", "yarnapp");
    assertThat(live.getPriority().getPriority()).isEqualTo(7);
    ContainerId container = ContainerId.fromString(outcome.results().get("containerId"));
    boolean shared = subject.placement() == Placement.SHARED;
    assertThat(container.getContainerId() == 1).as("in the first container").isEqualTo(shared);
    Set<NodeId> fastNodes = cluster().yarnClient().getLabelsToNodes().get("fast");
    assertThat(containers)
        .filteredOn(held -> held.getContainerId().equals(container))
        .singleElement()
        .satisfies(
            held -> assertThat(held.getAssignedNode()).isIn(fastNodes),
            held -> assertThat(held.getAllocatedResource().getVirtualCores()).isEqualTo(2),
            held ->
                assertThat(held.getAllocatedResource().getResourceValue(WIDGET))
                    .isEqualTo(subject.takesAnyResourceName() ? 1 : 0));
    awaitFinalStatus(application, FinalApplicationStatus.SUCCEEDED);
  }

  @Test
  void aProgramCanFillTheHeapThatItWasGiven() throws Exception {
    Run run = launcher.launch(spec(Filler.class, newStage()).build());

    // The default memory of 640 MiB gives a heap of 448.
    assertThat(
            Integer.parseInt(
                awaitState(run, RunState.SUCCEEDED).results().getOrDefault("mebibytes", "0")))
        .isBetween(380, 448);
  }

  @Test
  void outgrowingTheContainerNamesMemoryAndUsesNoRestart() throws Exception {
    Stage stage = newStage();

    // tail keeps its one endless line in memory.
    String hog = "(head -c 1300000000 /dev/zero; sleep 200) | tail -n 1";

    // Not the short task timeout: on a busy machine it can end the task before the memory limit
    // does.
    Run run =
        open(Collections.singletonMap("mapreduce.jobhistory.address", ""))
            .launch(shell(hog, stage).restarts(1).build());

    assertThat(awaitState(run, RunState.FAILED).message())
        .contains("memory", "640 MiB", "had used");
    awaitFinalStatus(run.status().applicationId(), FinalApplicationStatus.FAILED);
    assertThat(stage.starts()).as(journalOf(run)).isOne();
  }

  @Test
  void aNodeThatIgnoresTheImageStartsNothing() throws Exception {
    Stage stage = newStage();

    Run run = launcher.launch(shell("true", stage).dockerImage("example/python:3").build());

    Outcome outcome = awaitState(run, RunState.FAILED);
    assertThat(outcome.message()).contains("example/python:3");
    awaitFinalStatus(run.status().applicationId(), FinalApplicationStatus.FAILED);
    assertThat(outcome.attempts()).isEqualTo(stage.starts()).isZero();
  }

  @Test
  void aProgramDiesWithItsSupervisorBeforeItIsStartedAgain() throws Exception {
    Stage stage = newStage();
    String script =
        "if [ $YARNAPP_ATTEMPT = 2 ]; then for p in $(cat \"$1\"); do grep -s 'State:.[^ZX]' /proc/$p/status; done; exit 0; fi;"
            + " echo $$ >>\"$1\"; timeout 300 sleep 300 & echo $! >>\"$1\";"
            + " (cd /; exec env -i setsid sleep 300 >/dev/null 2>&1) & echo $! >>\"$1\"; kill -9 $PPID; sleep 300";

    Run run =
        launchToLoseSupervisor(
            shell(script, stage).args(stage.file(Sleepers.SLEEPING).toString()).restarts(1));

    Outcome outcome = awaitState(run, RunState.SUCCEEDED);
    assertThat(run.stdout()).as("processes that the restart found").isEmpty();
    assertThat(outcome.attempts()).isEqualTo(2);
    assertThat(outcome.stopped()).isTrue();
  }

  @Test
  void theSupervisorKeepsTheJvmsOwnChecks() throws Exception {
    Run run = launcher.launch(shell("cat /proc/$PPID/cmdline", newStage()).build());

    awaitState(run, RunState.SUCCEEDED);
    assertThat(run.stdout())
        .contains("java")
        .doesNotContain("Verification", "ArchiveRelocationMode");
  }
}
