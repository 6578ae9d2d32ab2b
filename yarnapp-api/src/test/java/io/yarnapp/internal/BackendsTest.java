package io.yarnapp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.Launcher;
import io.yarnapp.YarnAppException;
import io.yarnapp.spi.Backend;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackendsTest {
  private record Named(String name) implements Backend {
    @Override
    public Launcher open(Map<String, String> settings) {
      throw new UnsupportedOperationException("Choosing a backend must not open it");
    }
  }

  private static String choose(String wanted, String... present) {
    return Backends.choose(wanted, Set.of(), Stream.of(present).<Backend>map(Named::new).toList())
        .name();
  }

  @Test
  void theNameGivenWins() {
    assertThat(choose("local", "mapreduce", "local")).isEqualTo("local");
  }

  @Test
  void mapReduceIsTheDefault() {
    assertThat(choose(null, "local", "mapreduce", "native-am")).isEqualTo("mapreduce");
  }

  @Test
  void theOnlyBackendNeedsNoName() {
    assertThat(choose(null, "native-am")).isEqualTo("native-am");
  }

  @Test
  void anUnknownNameNeverFallsBackToAnotherBackend() {
    assertThatThrownBy(() -> choose("yran", "mapreduce", "local"))
        .hasMessage("No backend named \"yran\"; found: local, mapreduce");
    assertThatThrownBy(() -> choose("mapreduce", "local"))
        .hasMessage(
            "No backend named \"mapreduce\"; found: local; add io.yarnapp:yarnapp-mapreduce");
  }

  @Test
  void severalBackendsWithoutTheDefaultNeedAName() {
    assertThatThrownBy(() -> choose(null, "native-am", "local"))
        .hasMessage("Name a backend; found: local, native-am");
  }

  @Test
  void twoBackendsWithOneNameAreRefused() {
    assertThatThrownBy(() -> choose("local", "local", "local"))
        .hasMessageContaining("Two backends are named \"local\"");
  }

  @Test
  void anEmptyClassPathSaysWhichArtifactToAdd() {
    assertThatThrownBy(Launcher::open)
        .isInstanceOf(YarnAppException.class)
        .hasMessageContaining("io.yarnapp:yarnapp-mapreduce");
  }

  @Test
  void localIsNeverTheDefaultForAClustersSettings() {
    List<Backend> present = List.of(new Named("local"));
    Set<String> settings = Set.of("yarnapp.proxy.user");
    assertThatThrownBy(() -> Backends.choose(null, settings, present))
        .hasMessageContaining("add io.yarnapp:yarnapp-mapreduce");
    assertThat(Backends.choose("local", settings, present).name()).isEqualTo("local");
  }

  @Test
  void aBackendThatCannotLoadHarmsNoOtherAndIsNotReplacedByOne(@TempDir Path folder)
      throws IOException {
    Files.write(
        Files.createDirectories(folder.resolve("META-INF/services"))
            .resolve(Backend.class.getName()),
        List.of(WithoutHadoop.class.getName(), Local.class.getName()));
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      assertThat(Backends.choose("local", Set.of(), ServiceLoader.load(Backend.class, loader)))
          .isInstanceOf(Local.class);
      for (String wanted : Arrays.asList("mapreduce", null)) {
        assertThatThrownBy(
                () -> Backends.choose(wanted, Set.of(), ServiceLoader.load(Backend.class, loader)))
            .isInstanceOf(YarnAppException.class)
            .hasMessageContainingAll("Hadoop's client jars", "org/apache/hadoop");
      }
    }
  }

  public static class Local implements Backend {
    @Override
    public String name() {
      return "local";
    }

    @Override
    public Launcher open(Map<String, String> settings) {
      throw new UnsupportedOperationException();
    }
  }

  public static final class WithoutHadoop extends Local {
    public WithoutHadoop() {
      throw new NoClassDefFoundError("org/apache/hadoop/conf/Configuration");
    }
  }
}
