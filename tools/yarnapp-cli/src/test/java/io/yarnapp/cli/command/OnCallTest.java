package io.yarnapp.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.yarnapp.core.Threads;
import io.yarnapp.testkit.process.ProcessResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands for finding out and acting, on local runs. */
class OnCallTest {
  @TempDir Path home;

  private ProcessResult yarnapp(String... args) {
    return InThisJvm.run(Map.of("HOME", home.toString(), "HUSH", "hidden"), args);
  }

  private ProcessResult exec(String options, String script) {
    return yarnapp(
        Stream.of(
                List.of("exec", "--backend=local"),
                List.of(options.split(" ")),
                List.of("sh", "-c", script))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  @Test
  void aRetryIsAnnouncedAndEachAttemptIsShownWithTheSpecButNoSecret() throws IOException {
    Path file = Files.createFile(home.resolve("orders.csv"));
    ProcessResult run =
        exec(
                "--key=k --retries=1 --secret=HUSH --collect=out --file=" + file + "#in",
                "seq $YARNAPP_ATTEMPT 3 | tee out; sleep 0.1; exit 3")
            .exits(3);
    assertThat(run.err())
        .containsPattern(
            "Attempt 2 of run \\S+ begins, since attempt 1 failed: The program exited with code 3");

    assertThat(yarnapp("status", "k").out())
        .contains(file + "#in", "-c 'seq ", "640 MiB")
        .containsPattern("Secrets +HUSH")
        .containsPattern(
            "Attempt 2 +FAILED on localhost, from \\S+ for \\S+, peak memory \\d+ MiB, CPU ")
        .doesNotContain("hidden");
    JsonObject status =
        JsonParser.parseString(yarnapp("status", "--json", "k").out()).getAsJsonObject();
    assertThat(status.getAsJsonObject("spec").getAsJsonObject("files").get("in").getAsString())
        .isEqualTo(file.toString());
    assertThat(status.getAsJsonArray("history")).hasSize(2);
    assertThat(status.toString()).doesNotContain("hidden");
    assertThat(yarnapp("list", "--json").out()).contains("\"spec\":null");
    assertThat(yarnapp("list").out())
        .containsPattern("DURATION +EXIT")
        .containsPattern("Z +\\S+s +3 +sh");

    assertThat(yarnapp("logs", "--attempt=1", "--tail=1", "k").exits(0).out()).isEqualTo("3\n");
    assertThat(
            yarnapp("logs", "--follow", "--tail=3", status.get("applicationId").getAsString())
                .exits(0)
                .out())
        .isEqualTo("3\n2\n3\n");
    assertThat(yarnapp("fetch", "k", home + "/back").exits(0).out())
        .isEqualTo(home + "/back/out\n");
    assertThat(home.resolve("back/out")).hasContent("2\n3\n");
    assertThat(yarnapp("rerun", "k").exits(125).err()).contains("HUSH");
    assertThat(yarnapp("rerun", "--secret=HUSH", "k").exits(3).out()).isEqualTo("1\n2\n3\n2\n3\n");
  }

  @Test
  void waitAndCancelTakeSeveralRunsOrFilters() throws Exception {
    exec("--key=good --tag=night", "true").exits(0);
    exec("--key=bad --tag=night", "exit 4").exits(4);
    List<FutureTask<ProcessResult>> live =
        Stream.of("--key=a --tag=night", "--key=b")
            .map(options -> Threads.start("exec", () -> exec(options, "sleep 100")))
            .toList();
    org.awaitility.Awaitility.await()
        .until(() -> yarnapp("list", "--state=running").out().lines().count() == 3);

    assertThat(
            JsonParser.parseString(yarnapp("wait", "--json", "good", "bad").exits(4).out())
                .getAsJsonArray())
        .hasSize(2);
    yarnapp("wait", "--tag=night", "--deadline=100ms").exits(122);
    assertThat(yarnapp("wait", "--tag=day").exits(125).err()).contains("No run matches");
    assertThat(yarnapp("cancel", "b", "absent").exits(125).err()).contains("absent");
    yarnapp("cancel").exits(125);
    yarnapp("cancel", "--key-prefix=").exits(125);
    assertThat(yarnapp("cancel", "--dry-run", "--tag=night").exits(0).out()).hasLineCount(2);
    assertThat(yarnapp("list", "--state=running").out()).hasLineCount(3);

    yarnapp("cancel", "--tag=night").exits(0);
    live.get(0).get().exits(143);
    assertThat(live.get(1)).isNotDone();
    yarnapp("cancel", "a", "b").exits(0);
    live.get(1).get().exits(143);
    assertThat(yarnapp("list", "--key=good", "--until=1h").out()).hasLineCount(1);
  }
}
