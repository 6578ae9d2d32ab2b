package io.yarnapp.core.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.process.ChildProcess;
import io.yarnapp.core.process.HeldProgram;
import io.yarnapp.core.process.ProcessSetup;
import io.yarnapp.core.process.RunningProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.record.AttemptReader;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A JVM that starts ahead of its claim runs nothing of the program's unless that claim wins. */
class HeldJvmTest {
  @TempDir Path folder;

  public static final class Program {
    static {
      try {
        Files.createFile(Path.of(System.getProperty("mark")));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private Program() {}

    public static void main(String[] args) {
      System.out.print("ran");
    }
  }

  private AppSpec.Builder spec() {
    return AppSpec.builder(Program.class).jvmOption("-Dmark=" + folder.resolve("loaded"));
  }

  @Timeout(120)
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itWaitsForItsClaimAndDiesIfThatLoses(boolean wins) throws Exception {
    Journal journal =
        Records.launch(new DiskStore(folder.resolve("records")), spec(), Ticker.SYSTEM);
    AttemptRunner runner = new AttemptRunner(journal, new TestSession("any"), new Holder());
    runner.prepare(1);
    runner.anticipate(
        journal
            .known()
            .ifClaimed(
                AttemptReader.nextClaim(journal, journal.known())
                    .supervisor("s")
                    .container("c")
                    .host("h")
                    .build()));
    ProcessHandle jvm = awaitHeldJvm();
    assertThat(folder.resolve("loaded")).doesNotExist();

    if (wins) {
      assertThat(runner.run(Records.claim(journal)).orElseThrow().outputBytes())
          .containsEntry(Channel.STDOUT, 3L);
    }
    runner.forget();

    jvm.onExit().get(1, TimeUnit.MINUTES);
    assertThat(Files.exists(folder.resolve("loaded"))).isEqualTo(wins);
  }

  @Test
  void noneIsStartedEarlyThatCouldLoadAnAgent() throws IOException {
    Store store = new DiskStore(folder.resolve("records"));
    for (AppSpec.Builder spec :
        List.of(
            spec().jvmOption("-javaagent:a.jar"),
            spec().jvmOption("-Djava.system.class.loader=A"),
            spec().jvmOption("-XX:Flags=f"),
            spec().env("JAVA_TOOL_OPTIONS", "x"),
            spec().secretEnv("LD_PRELOAD", "x"),
            spec().javaHome("/jdk"),
            AppSpec.executableJar("a.jar"),
            AppSpec.command("java"))) {
      assertThat(ChildProcess.canHold(Records.launch(store, spec, Ticker.SYSTEM).known()))
          .isFalse();
    }
  }

  private ProcessHandle awaitHeldJvm() throws IOException, InterruptedException {
    Pattern loaded = Pattern.compile("\\[(\\d+)] \\S+HeldMain");
    for (; ; Thread.sleep(10)) {
      Matcher line =
          loaded.matcher(
              new String(LocalFiles.read(folder.resolve("classes")).orElse(new byte[0]), UTF_8));
      if (line.find()) {
        return ProcessHandle.of(Long.parseLong(line.group(1))).orElseThrow();
      }
    }
  }

  private final class Holder implements ProgramHost {
    @Override
    public Path folder(int attempt) throws IOException {
      return Files.createDirectory(folder.resolve("attempt"));
    }

    @Override
    public boolean canHold(RunRecord run) {
      return ChildProcess.canHold(run);
    }

    @Override
    public HeldProgram hold(RunRecord run, MessageFolder messages) throws IOException {
      return ChildProcess.hold(
          run,
          messages,
          ProcessSetup.onThisMachine(run.spec(), getClass().getClassLoader())
              .jvmOptions(List.of("-Xlog:class+load:file=" + folder.resolve("classes") + ":pid")));
    }

    @Override
    public RunningProgram start(RunRecord run, MessageFolder messages, ProgramOutput output) {
      throw new AssertionError("It is held already");
    }
  }
}
