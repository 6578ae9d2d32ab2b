package io.yarnapp.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import io.yarnapp.testkit.contract.fixtures.Processes;
import io.yarnapp.testkit.contract.programs.Sleepers;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/**
 * Nothing passes from one run to the next in a worker, and a run that harms its worker harms no
 * other run.
 */
abstract class PoolIsolationContract extends PoolContract {
  PoolIsolationContract(Subject subject) {
    super(subject);
  }

  @Test
  void noFileProcessVariableOrSecretReachesTheNextRun() throws Exception {
    String name = startSingle("shared");
    String mark = "left-" + UUID.randomUUID();
    Path file = Fixtures.write(newFolder().resolve("data"), "pristine\n");
    Stage stage = newStage();
    Run first =
        succeed(
            shell(
                    "echo $MARK | tee left ../left ../../left ../tmp/left $HADOOP_CONF_DIR/left >data; mkdir -p locked/in; chmod 0 locked;"
                        + " for f in $(find ../../../../cache -name file); do chmod u+w $f; echo junk >$f; done; setsid sleep 300 >/dev/null 2>&1 & echo $! >>\"$1\"",
                    stage)
                .args(stage.file(Sleepers.SLEEPING).toString())
                .pool(name)
                .file(file)
                .env("MARK", mark)
                .secret("HUSH", mark)
                .setting("db.password", mark));

    Path pattern = Fixtures.write(newFolder().resolve("pattern"), mark);
    Run second =
        succeed(
            shell(
                    "cat data; env | grep -Ff \"$1\"; grep -rlsaFf \"$1\" -D skip ../../../..; ls ../../.. | wc -l; find ../../../.. -name container_tokens",
                    newStage())
                .args(pattern.toString())
                .pool(name)
                .file(file));

    assertThat(containerOf(second)).isEqualTo(containerOf(first));
    assertThat(second.stdout()).isEqualTo("pristine\n1\n");
    assertThat(Processes.alive(stage)).isEmpty();
    launcher.stopPool(name);
  }

  @Test
  void aWorkerFetchesAFileOnceAndAgainWhenItHasChanged() throws Exception {
    String name = startSingle("cached");
    org.apache.hadoop.fs.Path remote =
        new org.apache.hadoop.fs.Path(homePath(UUID.randomUUID() + ".jar"));
    AppSpec.Builder spec =
        shell("jar=${CLASSPATH%%:*}; cat $jar; stat -Lc ' %i %z' $jar", newStage())
            .pool(name)
            .jar("hdfs://" + remote);
    List<String> seen = new ArrayList<>();
    for (String content : Arrays.asList("old", "new")) {
      try (OutputStream out = cluster().fileSystem().create(remote)) {
        out.write(content.getBytes(UTF_8));
      }
      seen.add(succeed(spec).stdout());
      assertThat(succeed(spec).stdout()).startsWith(content).isIn(seen);
    }
    launcher.stopPool(name);
  }

  @Test
  void aRunThatOutgrowsItsMemoryOrKillsItsWorkerFailsAlone() throws Exception {
    Stage held = newStage();
    Run bystander = launcher.launch(spec(Waiter.class, held).pool("harmed").build());
    awaitEvent(bystander, held, Stage.STARTED);
    Stage stage = newStage();
    // tail keeps its one endless line in memory.
    Run hog =
        launcher.launch(
            shell("(head -c 1300000000 /dev/zero; sleep 200) | tail -n 1", stage)
                .pool("harmed")
                .restarts(1)
                .build());
    assertThat(awaitState(hog, RunState.FAILED).message()).contains("memory", "640 MiB");
    assertThat(stage.starts()).isOne();

    Run killer =
        launchToLoseSupervisor(
            shell("[ $YARNAPP_ATTEMPT = 2 ] || { kill -9 $PPID; sleep 300; }", newStage())
                .pool("harmed")
                .restarts(1));

    boolean stopped = awaitState(killer, RunState.SUCCEEDED).stopped();
    List<RunStatus.Attempt> history = killer.status().history();
    assertThat(history)
        .map(RunStatus.Attempt::state)
        .containsExactly(RunState.LOST, RunState.SUCCEEDED);
    assertThat(stopped)
        .as("stopped, from %s to %s", history.get(0).startedAt(), history.get(0).endedAt())
        .isTrue();
    held.mark(Stage.RELEASED);
    assertThat(awaitState(bystander, RunState.SUCCEEDED).attempts()).isOne();
    launcher.stopPool("harmed");
  }

  @Test
  void aWorkerThatIsLeftWithAProcessIsReplaced() throws Exception {
    String name = startSingle("haunted");
    Stage stage = newStage();
    Run haunting =
        launcher.launch(
            shell("echo $PWD >>\"$1\"; until [ -e \"$2\" ]; do sleep 0.05; done", stage)
                .args(stage.file("folder").toString(), stage.file(Stage.RELEASED).toString())
                .pool(name)
                .build());
    awaitEvent(haunting, stage, "folder");
    // This JVM is older than the program, so the worker may not stop it, and it keeps the program's
    // output open.
    try (OutputStream kept =
        new FileOutputStream(stage.marks("folder").get(0) + "/../stdout.pipe")) {
      stage.mark(Stage.RELEASED);
      assertThat(awaitState(haunting, RunState.SUCCEEDED).stopped()).isFalse();
      assertThat(containerOf(succeed(shell("true", newStage()).pool(name))))
          .isNotEqualTo(containerOf(haunting));
    }
    launcher.stopPool(name);
  }
}
