package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.RunState;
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
            AppSpec.command("./my script.sh")
                .placement(subject.placement())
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
    Run run =
        launcher.launch(AppSpec.command("no-such-tool").placement(subject.placement()).build());

    assertThat(awaitState(run, RunState.FAILED).message()).contains("no-such-tool");
  }
}
