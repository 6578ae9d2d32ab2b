package io.yarnapp.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.cli.Main;
import io.yarnapp.core.files.ProgramClass;
import io.yarnapp.testkit.process.ProcessResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole commands on the local backend. */
class LocalTest {
  @TempDir Path home;

  private ProcessResult yarnapp(String... args) {
    return InThisJvm.run(Map.of("HOME", home.toString()), args);
  }

  private ProcessResult shell(String key, String script) {
    return yarnapp("exec", "--backend", "local", "--key", key, "sh", "-c", script);
  }

  @Test
  void streamsAndExitCodeAreTheProgramsAndStayInTheRecord() {
    ProcessResult run = shell("k", "printf output; echo error >&2; exit 3").exits(3);
    assertThat(run.out()).isEqualTo("output");
    assertThat(run.err()).contains("\nerror\n", "FAILED");

    var status = json(yarnapp("status", "--json", "k").exits(0));
    assertThat(status.get("key").getAsString()).isEqualTo("k");
    assertThat(status.get("state").getAsString()).isEqualTo("FAILED");
    assertThat(status.get("exitCode").getAsInt()).isEqualTo(3);
    assertThat(status.get("attempts").getAsInt()).isEqualTo(1);
    assertThat(status.has("applicationId")).isTrue();

    String id = status.get("id").getAsString();
    assertThat(yarnapp("status", id).exits(0).out()).containsPattern("Exit code +3");
    assertThat(yarnapp("wait", id).exits(3).out()).isEmpty();
    assertThat(yarnapp("logs", id))
        .usingRecursiveComparison()
        .isEqualTo(new ProcessResult(0, "output", "error\n"));
    assertThat(yarnapp("logs", "-f", "--offset", "3", "--stderr-offset", "2", id))
        .usingRecursiveComparison()
        .isEqualTo(new ProcessResult(0, "put", "ror\n"));
    assertThat(yarnapp("cancel", id).exits(0).err()).contains("FAILED");
  }

  @Test
  void aPoolIsAcceptedAndNeedsNoLookingAfter() {
    assertThat(
            yarnapp("exec", "--backend=local", "--pool=short", "--key=k", "echo", "hi")
                .exits(0)
                .out())
        .isEqualTo("hi\n");
    assertThat(yarnapp("status", "k").out()).containsPattern("Pool +short");
    yarnapp("pool", "start", "short", "--backend=local", "--workers=2").exits(0);
    assertThat(yarnapp("pool", "list", "--backend=local", "--json").exits(0).out())
        .isEqualTo("[]\n");
    assertThat(yarnapp("pool", "start", "../x", "--backend=local").exits(125).err())
        .contains("A pool's name");
    assertThat(yarnapp("pool", "start", "short", "--workers=0").exits(125).err())
        .contains("between 1 and 1000");
    assertThat(yarnapp("pool").exits(125).err()).contains("start, list or stop");
  }

  @Test
  void aKeyStartsItsProgramOnce() {
    String script = "echo started >>'" + home + "/starts'; echo hello";
    shell("k", script).exits(0);
    ProcessResult second = shell("k", script).exits(0);
    assertThat(second.out()).isEqualTo("hello\n");
    assertThat(second.err()).contains("nothing is started");
    assertThat(home.resolve("starts")).hasContent("started");
  }

  @Test
  void quietSuccessAddsNothing() {
    assertThat(yarnapp("exec", "--backend=local", "--quiet", "echo", "hi"))
        .usingRecursiveComparison()
        .isEqualTo(new ProcessResult(0, "hi\n", ""));
  }

  @Test
  void jsonLeavesStandardOutputToTheProgram() {
    ProcessResult run = yarnapp("exec", "--backend=local", "--json", "echo", "hi").exits(0);
    assertThat(run.out()).isEqualTo("hi\n");
    assertThat(run.err()).hasLineCount(1).contains("\"state\":\"SUCCEEDED\"", "\"key\":null");
  }

  @Test
  void aTimeoutExitsWith124() {
    assertThat(
            yarnapp("exec", "--backend=local", "--timeout=100ms", "sleep", "1000").exits(124).err())
        .contains("TIMED_OUT");
  }

  @Test
  void aMissingClassIsRefused() {
    assertThat(yarnapp("run", "--backend=local", "com.acme.Absent").exits(125).err())
        .contains("com.acme.Absent")
        .hasLineCount(1);
  }

  @Test
  void listFiltersAndCleanRemoves() {
    shell("a/good", "true").exits(0);
    shell("b/bad", "false").exits(1);
    assertThat(yarnapp("list").exits(0).out()).containsSubsequence("RUN", "b/bad", "a/good");
    assertThat(yarnapp("list", "--state", "failed,lost").out())
        .contains("b/bad")
        .doesNotContain("a/good");
    assertThat(yarnapp("list", "--key-prefix", "a/", "--json").out())
        .contains("\"a/good\"")
        .doesNotContain("b/bad");
    assertThat(json(yarnapp("clean", "--json").exits(0)).get("runs").getAsInt()).isZero();
    assertThat(yarnapp("clean", "--older-than=0", "--dry-run").exits(0).out())
        .startsWith("Would remove 2 runs, 2 keys");
    assertThat(yarnapp("clean", "--older-than=0").exits(0).out())
        .startsWith("Removed 2 runs, 2 keys");
    assertThat(yarnapp("list", "--json").out()).isEqualTo("[]\n");
  }

  @Test
  void aCommandIsLookedUpOnItsOwnPath() throws IOException {
    Path tool =
        Files.writeString(
            Files.createDirectory(home.resolve("tools")).resolve("hostname"),
            "#!/bin/sh\necho mine\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    String tools = "--file=" + tool.getParent();
    assertThat(
            yarnapp("exec", "--backend=local", tools, "--env=PATH=tools:/usr/bin", "hostname")
                .exits(0)
                .out())
        .isEqualTo("mine\n");
    assertThat(
            yarnapp("exec", "--backend=local", tools, "--env=PATH=tools", "true").exits(127).err())
        .contains("PATH tools");
  }

  @Test
  void aCutIsMentionedEvenWhenQuiet() {
    assertThat(
            yarnapp("exec", "--backend=local", "-q", "--output-limit=1k", "seq", "1000")
                .exits(0)
                .err())
        .contains("2869 bytes of stdout were cut", "1 KiB");
  }

  @Test
  void whatCannotStartSaysWhy() throws IOException {
    Path script = Files.writeString(home.resolve("saved.sh"), "#!/bin/sh\r\ntrue\r\n");
    assertThat(
            yarnapp("exec", "--backend=local", "--file=" + script, "./saved.sh").exits(127).err())
        .contains("Windows");
    assertThat(
            yarnapp("run", "--backend=local", "--java-home=/no/jdk", Main.class.getName())
                .exits(127)
                .err())
        .contains("/no/jdk");
    assertThat(yarnapp("run", "--backend=local", "--jar=" + script, "Report").exits(125).err())
        .contains("not a whole jar", "saved.sh");
    Path zip = Files.writeString(home.resolve("bad.zip"), "text");
    assertThat(yarnapp("exec", "--backend=local", "--archive=" + zip, "true").exits(125).err())
        .contains("bad.zip");
    String gson = "--jar=" + ProgramClass.holder(com.google.gson.Gson.class);
    assertThat(yarnapp("run", "--backend=local", gson, "Gson").exits(125).err())
        .contains("has com.google.gson.Gson");
    assertThat(yarnapp("run", "--backend=local", "Report.class").exits(125).err())
        .contains("not by its file");
  }

  @Test
  void aMistypedSettingCannotMoveTheKeys() {
    assertThat(yarnapp("exec", "--backend=local", "-Dyarnapp.rot=/x", "true").exits(125).err())
        .contains("yarnapp.rot", "yarnapp.root");
    assertThat(yarnapp("exec", "--backend=local", "-Dyarnapp.root=~/x", "true").exits(125).err())
        .contains("~/x");
    assertThat(yarnapp("status", "k").exits(125).err()).contains(home + "/.yarnapp/local");
  }

  private Path recordFile(String name) throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      return files.filter(file -> file.endsWith(name)).findFirst().orElseThrow();
    }
  }

  @Test
  void aStoredStreamThatHasBecomeShorterIsNotPassedOffAsTheWhole() throws IOException {
    shell("k", "seq 1000").exits(0);
    assertThat(json(yarnapp("status", "--json", "k")).get("outputComplete").getAsBoolean())
        .isTrue();

    Files.writeString(recordFile("stdout-1"), "1\n");

    assertThat(yarnapp("logs", "k").exits(121).err()).contains("stdout lacks 3891 bytes");
    assertThat(shell("k", "seq 1000").exits(121).out()).isEqualTo("1\n");
    assertThat(json(yarnapp("status", "--json", "k")).get("outputComplete").getAsBoolean())
        .isFalse();
    yarnapp("wait", "k").exits(0);
  }

  @Test
  void listLeavesNothingOutWithoutSayingSo() throws InterruptedException {
    try (Launcher launcher =
        Launcher.open("local", Map.of("yarnapp.root", home + "/.yarnapp/local"))) {
      for (int i = 0; i < 21; i++) {
        launcher.launch(AppSpec.command("true").build()).await();
      }
    }

    ProcessResult all = yarnapp("list", "--backend=local", "--since=1d").exits(0);
    assertThat(all.out()).hasLineCount(22);
    assertThat(all.err()).isEmpty();
    assertThat(yarnapp("list", "--json").exits(0).err()).contains("left out", "--limit");
    assertThat(yarnapp("list", "--since=1d", "--limit=21").exits(0).err())
        .doesNotContain("left out");
  }

  @Test
  void aVariableThatIsPassedOnByNameIsInNoRecord() throws IOException {
    Map<String, String> environment = Map.of("HOME", home.toString(), "DB_PASSWORD", "hush");

    ProcessResult run =
        InThisJvm.run(
            environment,
            "exec",
            "--backend=local",
            "--env=DB_PASSWORD",
            "-Dfs.s3a.secret.key=hush",
            "printenv",
            "DB_PASSWORD");

    assertThat(run.exits(0).out()).isEqualTo("hush\n");
    assertThat(recordFile("000000")).content().contains("DB_PASSWORD").doesNotContain("hush");
  }

  @Test
  void aReleasedKeyStartsAgain() {
    yarnapp("release", "k").exits(125);
    shell("k", "echo first").exits(0);

    yarnapp("release", "k").exits(0);

    assertThat(shell("k", "echo second").exits(0).out()).isEqualTo("second\n");
  }

  @Test
  void aBlankSettingIsNotSetAndAPaddedOneIsTrimmed() {
    yarnapp(
            "exec",
            "-Dyarnapp.backend= local ",
            "-Dyarnapp.root= ",
            "-Dyarnapp.retention=",
            "-Dyarnapp.silence=\n",
            "--key=blank",
            "true")
        .exits(0);
    yarnapp(
            "exec",
            "--backend=local",
            "-Dyarnapp.root= " + home + "/.yarnapp/local\n",
            "--key=padded",
            "true")
        .exits(0);

    assertThat(yarnapp("list").out()).contains("blank", "padded");
  }

  private static JsonObject json(ProcessResult result) {
    return JsonParser.parseString(result.out()).getAsJsonObject();
  }
}
