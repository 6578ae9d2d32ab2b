package io.yarnapp.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Rerun;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.Terminal;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.testkit.process.ProcessResult;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  @TempDir Path folder;

  private static LaunchCommand parse(String... args) {
    var nowhere = OutputStream.nullOutputStream();
    var context =
        new CommandContext(
            new Terminal(nowhere, nowhere, false), Map.of("TOKEN", "secret"), handler -> {});
    return Yarnapp.parser(context)
        .parseArgs(args)
        .subcommand()
        .commandSpec()
        .commandLine()
        .getCommand();
  }

  @Test
  void everythingAfterTheClassIsUntouched() throws IOException {
    Path file = Files.writeString(folder.resolve("args"), "expanded");
    var args =
        List.of(
            "--",
            "--help",
            "-Dx=y",
            "--queue",
            "@" + file,
            "",
            " x ",
            "\"q\"",
            "${user.name}",
            "a,b",
            "run",
            "--",
            "微博");
    AppSpec spec =
        parse(
                Stream.concat(Stream.of("run", "com.acme.Main"), args.stream())
                    .toArray(String[]::new))
            .spec();
    assertThat(spec.args()).isEqualTo(args);
    assertThat(spec.queue()).isEmpty();
  }

  @Test
  void twoDashesMayEndTheOptions() {
    AppSpec spec = parse("exec", "--queue=hive", "--", "ls", "-l").spec();
    assertThat(spec.isCommand()).isTrue();
    assertThat(spec.program()).isEqualTo("ls");
    assertThat(spec.args()).containsExactly("-l");
  }

  @Test
  void optionsReachTheSpec() {
    AppSpec spec =
        parse(
                ("run --jar hdfs:///lib/*.jar --file /a/b#c --archive /d.zip --env A=b=c --env TOKEN"
                        + " --jvm-option -Dx=y --jvm-option=-verbose --setting s=t,u --isolated --memory 2G --vcores 2"
                        + " --resource yarn.io/gpu=1 --queue hive --priority 3 --node-label fast --docker-image img"
                        + " --placement separate --name n --tag t --key k --rerun failed --retries 4 --restarts 5"
                        + " --timeout 1h30m --start-timeout 90s --grace-period 0 --output-limit 1m Main")
                    .split(" ", -1))
            .spec();
    assertThat(spec.jars()).containsExactly("hdfs:///lib/*.jar");
    assertThat(spec.files()).containsExactly(entry("c", "/a/b"));
    assertThat(spec.archives()).containsExactly(entry("d.zip", "/d.zip"));
    assertThat(spec.environment()).containsExactly(entry("A", "b=c"), entry("TOKEN", "secret"));
    assertThat(spec.jvmOptions()).containsExactly("-Dx=y", "-verbose");
    assertThat(spec.settings()).containsExactly(entry("s", "t,u"));
    assertThat(spec.isolated()).isTrue();
    assertThat(spec.memory()).isEqualTo(Size.ofGibibytes(2));
    assertThat(spec.resources()).containsExactly(entry("yarn.io/gpu", 1L));
    assertThat(List.of(spec.vcores(), spec.priority().get(), spec.retries(), spec.restarts()))
        .containsExactly(2, 3, 4, 5);
    assertThat(
            List.of(
                spec.queue().get(),
                spec.nodeLabel().get(),
                spec.dockerImage().get(),
                spec.name(),
                spec.key().get()))
        .containsExactly("hive", "fast", "img", "n", "k");
    assertThat(spec.tags()).containsExactly("t");
    assertThat(spec.placement()).isEqualTo(Placement.SEPARATE);
    assertThat(spec.rerun()).isEqualTo(Rerun.FAILED);
    assertThat(spec.timeout()).contains(Duration.ofMinutes(90));
    assertThat(spec.startTimeout()).contains(Duration.ofSeconds(90));
    assertThat(spec.gracePeriod()).isZero();
    assertThat(spec.outputLimit()).isEqualTo(Size.ofMebibytes(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {" pä ss", " pä ss\n", " pä ss\r\n", " pä ss\n  \n\n", "\uFEFF pä ss\r\n"})
  void aSecretFileMayEndAsEditorsEndIt(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("secret"), content);
    assertThat(
            parse("run", "--secret", "db=@" + file, "--secret", "TOKEN", "Main").spec().secrets())
        .containsExactly(entry("db", " pä ss"), entry("TOKEN", "secret"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"db=hunter2", "hunter2"})
  void aSecretOnTheCommandLineIsRefusedWithoutBeingRepeated(String option) {
    assertThatThrownBy(() -> parse("run", "--secret", option, "Main").spec())
        .hasMessageContaining("NAME=@FILE")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void securityOptionsReachTheSpecAndTheLauncher() {
    var command =
        parse(
            "run",
            "--principal=p",
            "--keytab=/k",
            "--proxy-user=u",
            "--ship-keytab",
            "--view-acl=a,b g",
            "--modify-acl=a",
            "--file-system=hdfs://backup",
            "--java-home=/jdk",
            "Main");
    AppSpec spec = command.spec();

    assertThat(command.connection.settings())
        .isEqualTo(
            Map.of("yarnapp.principal", "p", "yarnapp.keytab", "/k", "yarnapp.proxy.user", "u"));
    assertThat(
            Stream.of(
                    spec.principal(),
                    spec.keytab(),
                    spec.viewAcl(),
                    spec.modifyAcl(),
                    spec.javaHome())
                .map(value -> value.orElseThrow().toString()))
        .containsExactly("p", "/k", "a,b g", "a", "/jdk");
    assertThat(spec.fileSystems()).containsExactly("hdfs://backup");
  }

  @Test
  void aFileMayHaveAHashInItsName() throws IOException {
    Path file = Files.createFile(folder.resolve("a#b"));
    assertThat(parse("exec", "--file", file.toString(), "ls").spec().files())
        .containsExactly(entry("a#b", file.toString()));
  }

  @Test
  void hadoopsOptionsBecomeLauncherSettings() throws IOException {
    String first = Files.createFile(folder.resolve("a.xml")).toString();
    String second = Files.createFile(folder.resolve("b c.xml")).toString();
    var command = parse("run", "-conf", first, "-conf", second, "-D", "a=1,2", "-Db=x=y", "Main");
    assertThat(command.connection.settings())
        .isEqualTo(Map.of("yarnapp.conf.files", first + ":" + second, "a", "1,2", "b", "x=y"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          frobnicate                        | Unknown command "frobnicate"
          run --qeueu hive Main             | Unknown option "--qeueu"
          run -x Main                       | Unknown option "-x"
          run                               | CLASS
          run --memory 2048 Main            | such as 512m or 2g: "2048"
          run --timeout 30 Main             | 1h30m or 7d: "30"
          run --vcores 0 Main               | at least 1: 0
          run --rerun always Main           | "always" is not one of never, failed, finished
          run --rerun failed Main           | Rerun needs a key
          run --env UNSET Main              | that is set: UNSET
          run --file= Main                  | need a path
          run -conf missing.xml Main        | missing.xml
          run --backend yran Main           | No backend named "yran"
          run --backend local --detach Main | --detach needs a cluster
          exec true                         | HADOOP_CONF_DIR
          status nobody                     | No run has the id or key "nobody"
          wait nobody                       | No run has the id or key "nobody"
          status one two                    | Unexpected argument "two"
          logs --offset=-1 id               | "-1"
          list --state asleep               | "asleep" is not one of
          """)
  void aMistakeIsRefusedInOneMessage(String line, String message) {
    ProcessResult result =
        InThisJvm.run(Map.of("HOME", folder.toString()), line.split(" ", -1)).exits(125);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("yarnapp: ").contains(message).hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run",
        "exec",
        "status",
        "wait",
        "cancel",
        "logs",
        "list",
        "clean",
        "cluster",
        "demo",
        "completion"
      })
  void everyCommandHasHelpWithAnExample(String command) {
    assertThat(InThisJvm.run(Map.of(), command, "--help").exits(0).out())
        .containsPattern("(?s)Examples?:\n.*yarnapp " + command);
    assertThat(InThisJvm.run(Map.of(), "--help").exits(0).out()).contains("\n  " + command + " ");
  }

  @ParameterizedTest
  @CsvSource({
    "SUCCEEDED,0,1,0",
    "FAILED,3,1,3",
    "FAILED,256,1,1",
    "FAILED,,1,1",
    "FAILED,,0,125",
    "LOST,,1,123",
    "TIMED_OUT,,0,124",
    "CANCELLED,,1,143"
  })
  void anOutcomeHasItsExitCode(RunState state, Integer programCode, int attempts, int expected) {
    assertThat(
            ExitCodes.of(
                state,
                programCode == null ? OptionalInt.empty() : OptionalInt.of(programCode),
                attempts))
        .isEqualTo(expected);
  }
}
