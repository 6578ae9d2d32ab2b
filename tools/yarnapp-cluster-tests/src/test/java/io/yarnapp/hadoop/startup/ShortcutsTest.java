package io.yarnapp.hadoop.startup;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.internal.Settings;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each shortcut takes effect on the Hadoop of a row of bin/matrix, and a run does not need any. */
@Tag("matrix")
@Execution(ExecutionMode.CONCURRENT)
class ShortcutsTest {
  private final TestCluster cluster = TestCluster.shared();

  private record Seen(String classPath, String log) {}

  private Seen run(String backend, String off) throws Exception {
    Map<String, String> settings = cluster.settings();
    settings.put(Settings.SHORTCUTS_OFF, off);
    try (Launcher launcher = Launcher.open(backend, settings)) {
      Run run =
          launcher.launch(
              AppSpec.command("sh")
                  .args("-c", "tr '\\0' '\\n' </proc/$PPID/cmdline | grep -x -A1 -e -cp")
                  .build());
      assertThat(run.await().succeeded()).isTrue();
      String application = run.status().applicationId();
      Awaitility.await()
          .dontCatchUncaughtExceptions()
          .atMost(Duration.ofMinutes(3))
          .until(() -> cluster.faults().containers(application).isEmpty());
      StringBuilder log = new StringBuilder();
      for (Path node : LocalFiles.children(cluster.directory().resolve("nodes"))) {
        for (Path container : LocalFiles.children(node.resolve("logs").resolve(application))) {
          log.append(Files.readString(container.resolve("stderr")));
        }
      }
      return new Seen(
          run.stdout().replaceAll("[^:]*/container_[^/:]*", "CONTAINER"), log.toString());
    }
  }

  @ParameterizedTest
  @CsvSource({"mapreduce,skip-defaults master-exit", "native-am,skip-defaults unregister"})
  void eachTakesEffectAndTheClassPathStaysTheSame(String backend, String expected)
      throws Exception {
    Seen plain =
        run(backend, Stream.of(Shortcut.values()).map(Shortcut::toString).collect(joining(",")));
    assertThat(plain.log).doesNotContain("took the shortcut");

    Seen quick = run(backend, "");
    if (!System.getProperty("matrix.jdk").equals("8")
        && LocalFiles.hasRoomToSpare(cluster.directory())) {
      // WarmUp has had it made.

      assertThat(quick.log).contains("class-archive");
    }

    assertThat(quick.log).contains(expected.split(" ", -1));
    assertThat(quick.classPath).contains("yarnapp.jar:").isEqualTo(plain.classPath);
  }

  @Test
  void everyClassThatIsPreloadedExists() throws IOException {
    URL[] jars =
        LocalFiles.children(Path.of(System.getProperty("yarnapp.testkit.hadoop"))).stream()
            .map(jar -> assertDoesNotThrow(() -> jar.toUri().toURL()))
            .toArray(URL[]::new);
    try (URLClassLoader hadoop = new URLClassLoader(jars, null)) {
      assertThat(ClassPreloader.CLIENT)
          .allMatch(name ->
              hadoop.findResource("org/apache/hadoop/" + name.replace('.', '/') + ".class")
                  != null);
    }
  }
}
