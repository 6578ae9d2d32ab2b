package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.fixtures.AwkwardText;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import io.yarnapp.testkit.contract.fixtures.Processes;
import io.yarnapp.testkit.contract.programs.Sleepers;
import io.yarnapp.testkit.contract.programs.Stage;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Any executable runs in place of a Java class. */
abstract class CommandContract extends Contract {
  CommandContract(Subject subject) {
    super(subject);
  }

  @Test
  void aShippedScriptGetsItsArgumentsAndGivesItsExitCode() throws Exception {
    Path script =
        Fixtures.write(
            newFolder().resolve("my script.sh"),
            "#!/bin/sh\ncat\nprintf '[%s]' \"$TEXT\" \"$@\"\necho trouble >&2\nexit 7\n");
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    List<String> args = AwkwardText.forProcess();

    Run run =
        launcher.launch(
            subject
                .place(AppSpec.command("./my script.sh"))
                .file(script)
                .env("TEXT", "微博 $HOME")
                .args(args)
                .build());

    assertThat(awaitState(run, RunState.FAILED).exitCode()).hasValue(7);
    assertThat(run.stdout()).isEqualTo("[微博 $HOME][" + String.join("][", args) + "]");
    assertThat(run.stderr()).isEqualTo("trouble\n");
  }

  @Test
  void aMissingExecutableFailsByName() throws Exception {
    Run run = launcher.launch(subject.place(AppSpec.command("no-such-tool")).build());

    assertThat(awaitState(run, RunState.FAILED).message()).contains("no-such-tool");
  }

  @Test
  void aScriptThatSignalsItsProcessGroupReachesOnlyItsOwn() throws Exception {
    Stage stage = newStage();
    Run run =
        launcher.launch(
            shell("trap 'trap \"\" TERM; kill 0' EXIT; sleep 100 & exit 0", stage)
                .restarts(2)
                .build());

    assertThat(awaitState(run, RunState.SUCCEEDED).attempts()).isEqualTo(stage.starts()).isOne();
  }

  @Test
  void daemonsAreFoundByTheirSessionTheirOutputOrTheirFolder() throws Exception {
    Stage stage = newStage();
    String script =
        "daemon='echo $$ >>\"$0\"; exec sleep 300';"
            + " (cd /; env -i sh -c \"$daemon\" \"$1\" >/dev/null 2>&1 &);"
            + " (cd /; env -i setsid sh -c \"$daemon\" \"$1\" &);"
            + " (env -i setsid sh -c \"$daemon\" \"$1\" >/dev/null 2>&1 &);"
            + " until [ \"$(cat \"$1\" 2>/dev/null | wc -l)\" = 3 ]; do sleep 0.05; done";

    Run run =
        launcher.launch(
            shell(script, stage).args(stage.file(Sleepers.SLEEPING).toString()).build());

    assertThat(awaitState(run, RunState.SUCCEEDED).stopped()).isTrue();
    assertThat(Processes.alive(stage)).isEmpty();
  }

  @Test
  void aFloodOfOutputArrivesWholeThroughAFilterThatOutlivesItsScript() throws Exception {
    long bytes = 270_000_000;
    Run run =
        launcher.launch(
            subject
                .place(AppSpec.command("bash"))
                .args("-c", "exec > >(cat); head -c " + bytes + " /dev/zero; echo end")
                .build());

    assertThat(awaitState(run, RunState.SUCCEEDED).outputComplete()).isTrue();
    try (InputStream end = run.output(Channel.STDOUT, bytes)) {
      assertThat(end).hasContent("end\n");
    }
  }
}
