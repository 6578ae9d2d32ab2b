package io.yarnapp.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Rerun;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engine decides alike on every backend, tried where a run costs least. */
class ProductsTest {
  @TempDir Path folder;

  private final Launcher launcher = Launcher.open("local");

  @AfterEach
  void close() {
    launcher.close();
  }

  private static AppSpec.Builder shell(String script) {
    return AppSpec.command("sh").args("-c", script);
  }

  public static class Handling {
    public static void main(String[] args) {
      Thread.setDefaultUncaughtExceptionHandler(
          (thread, thrown) -> System.err.println("handled " + thrown.getMessage()));
      throw new IllegalStateException("no input");
    }
  }

  @Test
  void aProgramsDefaultHandlerHearsOfAnExceptionOutOfMain() throws Exception {
    Outcome outcome = launcher.launch(AppSpec.builder(Handling.class).build()).await();

    assertThat(outcome.message()).endsWith("IllegalStateException: no input");
    assertThat(outcome.stderrTail()).isEqualToIgnoringNewLines("handled no input");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "echo rows 7 >$YARNAPP_RESULTS|line 1 is not name=value",
        "printf a=%070000d 1 >$YARNAPP_RESULTS|at most 64 KiB",
        "mkfifo $YARNAPP_RESULTS|not a plain file",
        "truncate -s 33G big|pass the limit"
      })
  void aRunWhoseResultsOrFilesCannotBeKeptHasNotSucceeded(String script, String cause)
      throws Exception {
    Outcome outcome = launcher.launch(shell(script).collect("*").build()).await();

    assertThat(outcome.state()).isEqualTo(RunState.FAILED);
    assertThat(outcome.message()).contains("exited with code 0", cause);
    assertThat(ExitCodes.of(outcome)).isOne();
  }

  @Test
  void aLiveRunIsNeitherFetchedNorRerunAndACancelledOneHasItsFiles() throws Exception {
    Run run = launcher.launch(shell("touch made; echo; sleep 100").collect("made").build());
    assertThat(run.follow(Channel.STDOUT, 0).read()).isEqualTo('\n');

    assertThatThrownBy(() -> run.fetch(folder)).hasMessageContaining("still RUNNING");
    assertThatThrownBy(() -> launcher.rerun(run.id())).hasMessageContaining("still RUNNING");
    run.cancel();
    run.await();
    assertThat(run.fetch(folder)).containsExactly(folder.resolve("made"));
  }

  @Test
  void aRerunIsRefusedByTheNameOfAFileThatHasGoneAndOfALaterRunOfItsKey() throws Exception {
    Path input = Files.createFile(folder.resolve("input"));
    Run first = launcher.launch(shell("true").file(input, "orders.csv").key("k").build());
    first.await();
    Run later = launcher.launch(shell("sleep 100").key("k").rerun(Rerun.FINISHED).build());

    assertThatThrownBy(() -> launcher.rerun(first.id()))
        .hasMessageContaining("still going: " + later.id());
    later.cancel();
    later.await();
    Files.delete(input);
    assertThatThrownBy(() -> launcher.rerun(first.id()))
        .hasMessageContainingAll("\"orders.csv\"", "Nothing started");
  }

  @Test
  void eachAttemptGetsAllOfAPipe() throws Exception {
    Process writer =
        new ProcessBuilder("sh", "-c", "mkfifo pipe; echo; seq 50000 >pipe")
            .directory(folder.toFile())
            .start();
    assertThat(writer.getInputStream().read()).isEqualTo('\n');

    Run run =
        launcher.launch(shell("wc -l; exit 1").stdin(folder.resolve("pipe")).retries(1).build());

    run.await();
    assertThat(run.stdout()).isEqualTo("50000\n50000\n");
    eventuallyGone(run.status().spec().orElseThrow().stdin().orElseThrow());
  }

  private static void eventuallyGone(Path file) {
    org.awaitility.Awaitility.await().until(() -> !Files.exists(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"./job.sh", "bash -e job.sh"})
  void aScriptFromWindowsIsNamedAsThat(String command) throws Exception {
    Path script = Files.writeString(folder.resolve("job.sh"), "#!/usr/bin/env bash\r\ncd /\r\n");
    List<String> words = List.of(command.split(" "));

    Run run =
        launcher.launch(
            AppSpec.command(words.get(0))
                .args(words.subList(1, words.size()))
                .file(script)
                .build());

    assertThat(run.await().message()).contains("job.sh has Windows line endings");
  }

  @Test
  void globsThatGiveOneNameTwiceOrNothingAreRefused() throws Exception {
    Fixtures.write(folder.resolve("a/x.csv"), "");
    Fixtures.write(folder.resolve("b/x.csv"), "");

    assertThatThrownBy(() ->
            launcher.launch(
                shell("true").file(folder + "/a/*.csv").file(folder + "/b/*.csv").build()))
        .hasMessageContaining("two shipped files are named \"x.csv\"");
    assertThatThrownBy(() -> launcher.launch(shell("true").file(folder + "/*/x.csv", "y").build()))
        .hasMessageContaining("2 match");
    assertThatThrownBy(() -> launcher.launch(shell("true").file(folder + "/*.txt").build()))
        .hasMessageContaining("no such file");
    assertThatThrownBy(() -> shell("true").collect("../*"))
        .hasMessageContaining("within the working directory");
  }

  @Test
  void theLastLinesAreThoseThatTailWouldGive() throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 6; round++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(40), 0, 5)
          .forEach(kind ->
              text.append("x".repeat(kind == 0 ? random.nextInt(90_000) : kind - 1)).append('\n'));
      Path file =
          Files.writeString(
              folder.resolve("text" + round), text + (round % 2 == 0 ? "" : "no break"));
      Run run = launcher.launch(AppSpec.command("cat").stdin(file).build());
      run.await();

      for (int lines : new int[] {0, 1, 2, random.nextInt(40), 100}) {
        assertThat(run.tail(Channel.STDOUT, lines).readAllBytes())
            .isEqualTo(
                new ProcessBuilder("tail", "-n", "" + lines, file.toString())
                    .start()
                    .getInputStream()
                    .readAllBytes());
      }
    }
  }
}
