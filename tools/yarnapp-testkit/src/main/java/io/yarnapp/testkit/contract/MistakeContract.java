package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.Size;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import io.yarnapp.testkit.contract.programs.Hog;
import io.yarnapp.testkit.contract.programs.SecretHasher;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A user's mistake gets one clear message, before submission where it can be known then. */
abstract class MistakeContract extends Contract {
  private Path classes;

  MistakeContract(Subject subject) {
    super(subject);
  }

  @BeforeAll
  final void compileFaultyPrograms() throws IOException {
    Map<String, String> sources = new HashMap<>();
    sources.put("Idle", "public class Idle {}");
    sources.put("Library", "public class Library {}");
    sources.put(
        "Needy", "public class Needy { public static void main(String[] a) { new Library(); } }");
    sources.put("Modern", "public class Modern { public static void main(String[] a) {} }");
    classes = Fixtures.compile(newFolder(), sources);
    Files.delete(classes.resolve("Library.class"));
    byte[] modern = Files.readAllBytes(classes.resolve("Modern.class"));
    int majorVersion = 7;
    modern[majorVersion] = 127;
    Files.write(classes.resolve("Modern.class"), modern);
  }

  private AppSpec.Builder program(String name) {
    return subject.place(AppSpec.builder(name).jar(classes));
  }

  @Test
  void aMissingClassIsRefused() {
    assertRefused(launcher, program("com.acme.Absent"), "com.acme.Absent");
  }

  @Test
  void aClassThatCannotRunIsRefused() {
    assertRefused(launcher, program("Idle"), "Idle", "main", "YarnApplication");
  }

  @Test
  void aMissingFileIsRefusedAndDoesNotUseUpTheKey() throws IOException {
    Stage stage = newStage();
    String key = stage.toString();

    assertRefused(launcher, spec(Waiter.class, stage).key(key).file(stage.file("a.csv")), "a.csv");
    assertRefused(launcher, spec(Waiter.class, stage).key(key).jar(stage.file("a.jar")), "a.jar");

    assertThat(launcher.find(key)).isEmpty();
  }

  @Test
  void whatThePlatformLacksIsNamedAndNeverIgnored() throws Exception {
    assertNeverStarts("no-such-label", AppSpec.Builder::nodeLabel);
    assertNeverStarts("no-such-resource", (spec, type) -> spec.resource(type, 1));
    assertNeverStarts("image.invalid/none:0", AppSpec.Builder::dockerImage);
  }

  /** A platform may learn only in the container that it cannot honour a value. */
  private void assertNeverStarts(
      String value, BiFunction<AppSpec.Builder, String, AppSpec.Builder> option) throws Exception {
    Stage stage = newStage();
    AppSpec spec = option.apply(subject.apart(shell("true", stage), "lacking"), value).build();
    try {
      Outcome outcome = awaitState(launcher.launch(spec), RunState.FAILED);
      assertThat(outcome.message()).contains(value);
      assertThat(outcome.attempts()).as(value).isZero();
    } catch (LaunchException refusal) {
      assertThat(refusal).hasMessageContaining(value);
      assertThat(refusal.mayHaveStarted()).as(value).isFalse();
    }
    assertThat(stage.starts()).as(value).isZero();
  }

  @Test
  void anUnknownTokenIsRefusedWithThoseThatAreKnown() throws IOException {
    assertRefused(launcher, shell("true", newStage()).token("hiev"), "\"hiev\"", "hbase, hive");
  }

  @Test
  void aMissingJdkIsNamed() throws Exception {
    Run run =
        launcher.launch(spec(SecretHasher.class, newStage()).javaHome("/no/such/jdk").build());

    assertThat(awaitState(run, RunState.FAILED).message()).contains("/no/such/jdk");
  }

  @Test
  void aDependencyThatWasNotShippedIsNamed() throws Exception {
    Run run = launcher.launch(program("Needy").build());

    assertThat(awaitState(run, RunState.FAILED).message()).contains("Library", "jar");
  }

  @Test
  void aClassTooNewForTheNodeIsNamed() throws Exception {
    Run run = launcher.launch(program("Modern").build());

    assertThat(awaitState(run, RunState.FAILED).message()).contains("Modern", "Java");
  }

  @Test
  void aFullHeapNamesTheLimitAndTheOptionToRaise() throws Exception {
    Stage stage = newStage();

    Run run = launcher.launch(spec(Hog.class, stage).memory(Size.ofMebibytes(200)).build());

    assertThat(awaitState(run, RunState.FAILED).message()).contains("200 MiB", "memory");
    assertThat(stage.starts()).isOne();
  }

  @Test
  void instancesAreRefusedOrAllRun() throws Exception {
    Stage stage = newStage();
    try {
      awaitState(launcher.launch(shell("true", stage).instances(2).build()), RunState.SUCCEEDED);
      assertThat(stage.starts()).isEqualTo(2);
    } catch (LaunchException refusal) {
      assertThat(refusal).hasMessageContainingAll("no instances", "Nothing started");
    }
  }
}
