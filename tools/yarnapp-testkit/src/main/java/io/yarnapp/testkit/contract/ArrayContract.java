package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Outcome;
import io.yarnapp.Rerun;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.programs.Stage;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Instances that start apart. */
abstract class ArrayContract extends InstanceContract {
  ArrayContract(Subject subject) {
    super(subject);
  }

  @Test
  void eachInstanceStartsOnceWithinTheParallelismAndHasItsOwnProducts() throws Exception {
    Stage stage = newStage();
    String script =
        "echo + >> \"$s/load\"; ls; echo $i/$YARNAPP_INSTANCES $word$YARNAPP_PEERS; printf 'no end\\t' >&2;"
            + " echo square=$((i * i)) >> \"$YARNAPP_RESULTS\"; echo $i > out; sleep 0.2; echo - >> \"$s/load\"";
    Run run =
        launcher.launch(
            instances(7, script, stage)
                .parallelism(2)
                .collect("out")
                .secret("word", "hush")
                .build());

    assertThat(text(run.follow(Channel.STDOUT, 0)).split("\n", -1))
        .hasSize(8)
        .contains("[0] 0/7 hush", "[6] 6/7 hush");
    Outcome outcome = awaitState(run, RunState.SUCCEEDED);
    assertThat(starts(stage)).containsExactly(0, 1, 2, 3, 4, 5, 6);
    assertThat(String.join("", stage.marks("load")))
        .doesNotContainPattern("\\+(-\\+)*\\+(-\\+)*\\+");
    assertThat(outcome.attempts()).isEqualTo(7);
    assertThat(outcome.exitCode()).hasValue(0);
    assertThat(outcome.unsuccessfulInstances()).isEmpty();
    assertThat(run.status().instanceCounts())
        .containsEntry(RunState.SUCCEEDED, 7)
        .containsEntry(RunState.PENDING, 0);
    assertThat(run.stderr()).startsWith("[0] no end\t\n[1] no end\t\n");
    assertThat(run.instance(3).stderr()).isEqualTo("no end\t");
    assertThat(run.instance(3).status().outcome().get().results()).containsEntry("square", "9");
    Path folder = newFolder();
    assertThat(run.fetch(folder)).hasSize(7);
    assertThat(folder.resolve("5/out")).hasContent("5");
    assertThatThrownBy(() -> run.instance(7)).hasMessageContaining("it has 7, counted from 0");
  }

  @Test
  void theOutcomeNamesWhatFailedAndARerunRepeatsOnlyThat() throws Exception {
    Stage stage = newStage();
    String script =
        "echo $i try $YARNAPP_ATTEMPT | tee out; [ -e \"$s/mended-$i\" ] || case $i in 1) echo broken >&2; exit 7;; 3) exit 9;; 4) exec sleep 60;; esac";
    AppSpec.Builder spec =
        instances(5, script, stage)
            .parallelism(1)
            .retries(1)
            .timeout(Duration.ofSeconds(5))
            .collect("out")
            .key(stage.toString())
            .rerun(Rerun.FAILED);

    Run first = launcher.launch(spec.build());
    Outcome outcome = awaitState(first, RunState.FAILED);
    assertThat(outcome.message())
        .contains(
            "2 of 5 instances succeeded; FAILED: 1,3; TIMED_OUT: 4",
            "instance 1: The program exited with code 7");
    assertThat(outcome.exitCode()).hasValue(7);
    assertThat(outcome.stderrTail()).isEqualTo("broken\n");
    assertThat(outcome.unsuccessfulInstances())
        .containsOnlyKeys(1, 3, 4)
        .containsEntry(4, RunState.TIMED_OUT);
    assertThat(starts(stage)).containsExactly(0, 1, 1, 2, 3, 3, 4);
    assertThat(text(first.instance(1).outputOfAttempt(Channel.STDOUT, 2))).isEqualTo("1 try 2\n");
    assertRefused(
        launcher, spec.build().toBuilder().instances(6), "has 5 instances, not 6 instances");
    assertRefused(launcher, spec.build().toBuilder().args("more"), "different arguments");

    Stream.of(1, 3, 4).forEach(number -> stage.mark("mended-" + number));
    Run second = launcher.launch(spec.build());
    assertThat(awaitState(second, RunState.SUCCEEDED).message())
        .isEqualTo("All 5 instances succeeded, 2 of them in earlier runs");
    assertThat(starts(stage)).containsExactly(0, 1, 1, 1, 2, 3, 3, 3, 4, 4);
    assertThat(second.stdout())
        .isEqualTo("[0] 0 try 1\n[1] 1 try 1\n[2] 2 try 1\n[3] 3 try 1\n[4] 4 try 1\n");
    assertThat(second.fetch(newFolder())).hasSize(5);
    assertThat(second.instance(2).status().id()).isEqualTo(first.id());
    assertThatThrownBy(() -> launcher.rerun(first.id()))
        .hasMessageContaining("its key has a later run, " + second.id());
  }

  @Test
  void cancellingStopsThoseThatRunAndStartsNoMore() throws Exception {
    Stage stage = newStage();
    Run run =
        launcher.launch(
            instances(1000, "echo $i; [ $i = 0 ] || exec sleep 100", stage).parallelism(2).build());
    awaitCount(run, RunState.SUCCEEDED, 1);
    eventually().until(() -> starts(stage).size() == 3);
    awaitCount(run, RunState.RUNNING, 2);
    assertThat(run.status().state()).isEqualTo(RunState.RUNNING);
    assertThat(text(run.instance(0).follow(Channel.STDOUT, 0))).isEqualTo("0\n");

    run.cancel();

    Outcome outcome = awaitState(run, RunState.CANCELLED);
    assertThat(outcome.message()).contains("1 of 1000 instances succeeded; CANCELLED: 1-999");
    assertThat(outcome.stopped()).isTrue();
    assertThat(starts(stage)).containsExactly(0, 1, 2);
    assertThat(stage.marks(Stage.STARTED)).noneMatch(pid -> new File("/proc", pid).exists());
    assertThat(run.instance(999).status().outcome().get().attempts()).isZero();
  }
}
