package io.yarnapp.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.contract.fixtures.AwkwardText;
import io.yarnapp.testkit.contract.fixtures.Fixtures;
import io.yarnapp.testkit.contract.fixtures.Processes;
import io.yarnapp.testkit.contract.programs.Probe;
import io.yarnapp.testkit.contract.programs.SecretHasher;
import io.yarnapp.testkit.contract.programs.Sleepers;
import io.yarnapp.testkit.contract.programs.Stage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A Java program gets what it was given, and lives and ends as under plain {@code java}. */
public abstract class ProgramContract extends Contract {
  private final List<String> texts = AwkwardText.forProcess();
  private final Map<String, String> files = new LinkedHashMap<>();
  private final Properties seen = new Properties();
  private Stage stage;
  private Run run;
  private Outcome outcome;

  protected ProgramContract(Subject subject) {
    super(subject);
  }

  @BeforeAll
  final void runProbe() throws Exception {
    stage = newStage();
    AppSpec.Builder spec = spec(Probe.class, stage).args(AwkwardText.forJava()).jar(ownLibraries());
    for (int i = 0; i < texts.size(); i++) {
      spec.env("TEXT_" + i, texts.get(i))
          .jvmOption("-Dtext." + i + "=" + texts.get(i))
          .setting("text." + i, texts.get(i));
    }
    shipFiles(spec);
    run = launcher.launch(spec.setting("probe.files", String.join(":", files.keySet())).build());
    outcome = awaitState(run, RunState.SUCCEEDED);
    try (InputStream report = Files.newInputStream(stage.file(Probe.REPORT))) {
      seen.load(report);
    }
  }

  private Path ownLibraries() throws IOException {
    Map<String, String> sources = new HashMap<>();
    for (String name : Arrays.asList(Probe.JACKSON, Probe.SLF4J)) {
      sources.put(
          name,
          name.replaceAll(
              "(.*)\\.(.*)",
              "package $1; public class $2 { public String toString() { return \"own\"; } }"));
    }
    return Fixtures.zip(Fixtures.compile(newFolder(), sources), newFolder().resolve("my libs.jar"));
  }

  private void shipFiles(AppSpec.Builder spec) throws IOException {
    for (String name :
        Arrays.asList("微博.txt", "a b,c#d%20$HOME'\".txt", "job.xml", "tmp", ".hidden", "[x]*")) {
      files.put(name, "holds " + name);
      spec.file(Fixtures.write(newFolder().resolve(name), "holds " + name));
    }
    for (String name : Arrays.asList("left", "right")) {
      files.put(name, name);
      spec.file(Fixtures.write(newFolder().resolve("equal.txt"), name), name);
    }
    for (String name : Arrays.asList("data", "数据")) {
      Path tree = newFolder();
      Fixtures.write(tree.resolve("deep/" + name), "nested");
      spec.file(tree, name)
          .archive(Fixtures.zip(tree, newFolder().resolve("a.zip")), "zip " + name);
      files.put(name + "/deep/" + name, "nested");
      files.put("zip " + name + "/deep/" + name, "nested");
    }
  }

  private List<String> numbered(String prefix) {
    List<String> values = new ArrayList<>();
    while (seen.containsKey(prefix + values.size())) {
      values.add(seen.getProperty(prefix + values.size()));
    }
    return values;
  }

  @Test
  void argumentsArriveUnchanged() {
    assertThat(numbered("arg.")).isEqualTo(AwkwardText.forJava());
  }

  @Test
  void environmentArrivesUnchanged() {
    assertThat(numbered("env.TEXT_")).isEqualTo(texts);
  }

  @Test
  void jvmOptionsArriveUnchanged() {
    assertThat(numbered("property.text.")).isEqualTo(texts);
  }

  @Test
  void settingsArriveUnchanged() {
    assertThat(numbered("setting.text.")).isEqualTo(texts);
  }

  @Test
  void filesFoldersAndArchivesArriveUnderTheNamesAskedFor() {
    files.forEach((name, text) -> assertThat(seen.getProperty("file." + name)).isEqualTo(text));
  }

  @Test
  void itsOwnLibrariesComeBeforeHadoops() {
    assertThat(seen.getProperty(Probe.JACKSON)).isEqualTo("own");
    assertThat(seen.getProperty(Probe.SLF4J)).isEqualTo("own");
    assertThat(seen.getProperty("classPathHasItsLibraries")).isEqualTo("true");
  }

  @Test
  void standardInputIsEmpty() {
    assertThat(seen.getProperty("stdin")).isEqualTo("-1");
  }

  @Test
  void aPlainMainFindsItsContext() {
    assertThat(seen.getProperty("runId")).isEqualTo(run.id());
    assertThat(seen.getProperty("applicationId")).isEqualTo(run.status().applicationId());
  }

  @Test
  void successWaitsForNonDaemonThreadsAndThenShutdownHooks() {
    assertThat(run.stdout()).isEqualTo("微博\nthread\nhook\n");
    assertThat(outcome.results()).containsEntry("thread", "done");
    assertThat(stage.starts()).isOne();
  }

  @Test
  void noProcessOutlivesIt() {
    assertThat(stage.marks(Sleepers.SLEEPING)).hasSize(2);
    eventually().untilAsserted(() -> assertThat(Processes.alive(stage)).isEmpty());
  }

  @Test
  void itRunsOnTheJdkThatItsSpecNames() throws Exception {
    Path jdk = Fixtures.ownJavaHome(newFolder());
    AppSpec spec = spec(SecretHasher.class, newStage()).javaHome(jdk.toString()).build();

    assertThat(awaitState(launcher.launch(spec), RunState.SUCCEEDED).results())
        .containsEntry("javaHome", jdk.toRealPath().toString());
    // JUnit would warn of each link that it removes.
    Fixtures.sh(jdk, "rm -r \"$PWD\"");
  }
}
