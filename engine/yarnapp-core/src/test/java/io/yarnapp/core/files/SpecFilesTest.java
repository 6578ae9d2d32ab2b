package io.yarnapp.core.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecFilesTest {
  @TempDir Path folder;

  @BeforeEach
  void createFiles() throws IOException {
    for (String name :
        List.of(
            "lib/b.jar", "lib/a.jar", "mixed/c.jar", "mixed/log4j.properties", "odd [1]/d.jar")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.createFile(folder.resolve(name));
    }
  }

  private List<String> jars(String location) throws IOException {
    return SpecFiles.of(AppSpec.command("true").jar(folder + "/" + location).build(), null, true)
        .stream()
        .map(jar -> folder.relativize(Path.of(jar.location)).toString())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "lib, lib/a.jar;lib/b.jar",
    "lib/*.jar, lib/a.jar;lib/b.jar",
    "mixed, mixed;mixed/c.jar",
    "mixed/*, mixed/c.jar",
    "*/[bc].jar, lib/b.jar;mixed/c.jar",
    "odd [1]/*.jar, odd [1]/d.jar"
  })
  void expandsFoldersAndGlobs(String location, String expected) throws IOException {
    assertThat(String.join(";", jars(location))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lib/z*.jar", "nowhere/a.jar", "lib/[a.jar"})
  void refusesALocationWithNoJar(String location) {
    assertThatThrownBy(() -> jars(location))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(location);
  }
}
