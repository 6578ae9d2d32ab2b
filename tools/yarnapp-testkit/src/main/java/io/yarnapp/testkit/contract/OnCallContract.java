package io.yarnapp.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * After a failure, the record says what was launched and what each attempt did, has its files, and
 * can run it again.
 */
abstract class OnCallContract extends Contract {
  /** Holds 40 MB for a moment, so that there is a peak to see. */
  private static final String SCRIPT =
      "n=$YARNAPP_ATTEMPT; cat - *.txt; echo \"$HUSH\" | wc -c; echo end $n;"
          + " (head -c 40000000 /dev/zero; sleep 0.8) | tail -n 1 >/dev/null;"
          + " mkdir -p out/deep; echo $n >out/deep/attempt-$n.csv; echo log >run.log; chmod 640 run.log; ln -s ../run.log out/link; ln -s / out/root; mkfifo out/fifo;"
          + " printf 'rows=1\\r\\n\\nrows=%s=x\\n' $n >>\"$YARNAPP_RESULTS\"; exit $((n + 2))";

  private final String key = UUID.randomUUID().toString();
  private Run failed;
  private Path inputs;

  OnCallContract(Subject subject) {
    super(subject);
  }

  @BeforeAll
  final void failTwice() throws Exception {
    inputs = newFolder();
    Fixtures.write(inputs.resolve("a.txt"), "a\n");
    Fixtures.write(inputs.resolve("b.txt"), "b\n");
    failed =
        launcher.launch(
            shell(SCRIPT, newStage())
                .file(inputs + "/*.txt")
                .stdin(Fixtures.write(inputs.resolve("in"), "input\n"))
                .secret("HUSH", "hidden")
                .collect("out")
                .collect("**/*.log")
                .collect("absent*")
                .resource("yarn.io/gpu", 0)
                .retries(1)
                .key(key)
                .tag(key)
                .build());
    awaitState(failed, RunState.FAILED);
  }

  @Test
  void eachAttemptHadAllItsInputAndItsOutputCanBeReadAlone() throws Exception {
    assertThat(failed.outputOfAttempt(Channel.STDOUT, 1))
        .hasBinaryContent("input\na\nb\n7\nend 1\n".getBytes(UTF_8));
    assertThat(failed.outputOfAttempt(Channel.STDOUT, 2))
        .hasBinaryContent("input\na\nb\n7\nend 2\n".getBytes(UTF_8));
    assertThat(failed.tail(Channel.STDOUT, 6))
        .hasBinaryContent("end 1\ninput\na\nb\n7\nend 2\n".getBytes(UTF_8));
    assertThatThrownBy(() -> failed.outputOfAttempt(Channel.STDOUT, 3))
        .hasMessageContaining("no attempt 3");
    assertThat(failed.await().results()).isEqualTo(Collections.singletonMap("rows", "2=x"));
  }

  @Test
  void theStatusHasTheSpecWithoutItsSecretAndEachAttempt() {
    RunStatus status =
        launcher
            .attach(subject.isPooled() ? failed.id() : failed.status().applicationId())
            .status();

    AppSpec spec = status.spec().get();
    assertThat(spec.args()).anyMatch(arg -> arg.endsWith(SCRIPT));
    assertThat(spec.files().values()).contains(inputs + "/*.txt");
    assertThat(spec.secrets()).isEmpty();
    assertThat(status.history())
        .extracting(attempt -> attempt.exitCode().getAsInt())
        .containsExactly(3, 4);
    assertThat(status.history())
        .allSatisfy(attempt -> {
          assertThat(attempt.state()).isEqualTo(RunState.FAILED);
          assertThat(attempt.endedAt().get()).isAfter(attempt.startedAt());
          assertThat(attempt.peakMemory().get().mebibytes()).isBetween(30L, 100L);
          assertThat(attempt.cpuTime().get()).isPositive();
        });
  }

  @Test
  void theLastAttemptsFilesComeBackAndNeverLeaveTheirFolder() throws Exception {
    Path folder = newFolder();
    Path elsewhere = newFolder();
    Files.createSymbolicLink(folder.resolve("out"), elsewhere);
    Files.createSymbolicLink(folder.resolve("run.log"), elsewhere.resolve("victim"));
    assertThatThrownBy(() -> failed.fetch(folder)).hasMessageContaining("is in the way");
    Files.delete(folder.resolve("out"));

    assertThat(failed.fetch(folder))
        .map(file -> folder.relativize(file).toString())
        .containsExactly("out/deep/attempt-2.csv", "out/link", "run.log");

    assertThat(elsewhere).isEmptyDirectory();
    assertThat(folder.resolve("out/link")).hasContent("log");
    assertThat(Files.getPosixFilePermissions(folder.resolve("run.log")))
        .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    assertThat(failed.fetch(folder)).hasSize(3);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("out", "run.log");
  }

  @Test
  void aRerunTakesTheKeyAndNeedsItsSecretAgain() throws Exception {
    assertThatThrownBy(() -> launcher.rerun(key))
        .hasMessageContainingAll("with --secret: HUSH", "Nothing started");

    Run again = launcher.rerun(key, Collections.singletonMap("HUSH", "other"));

    assertThat(launcher.attach(key).id()).isEqualTo(again.id()).isNotEqualTo(failed.id());
    eventually().until(() -> again.stdout().contains("end 1"));
    again.cancel();
    again.await(PATIENCE);
    assertThat(again.stdout()).startsWith("input\na\nb\n6\nend 1\n");
    RunFilter recent = RunFilter.newest(2).since(failed.status().launchedAt());
    assertThat(launcher.list(recent.key(key)))
        .map(RunStatus::id)
        .containsExactly(again.id(), failed.id());
    assertThat(launcher.list(recent.tagged(key).until(again.status().launchedAt())))
        .singleElement()
        .satisfies(
            listed -> assertThat(listed.id()).isEqualTo(failed.id()),
            listed -> assertThat(listed.spec()).isEmpty());
  }
}
