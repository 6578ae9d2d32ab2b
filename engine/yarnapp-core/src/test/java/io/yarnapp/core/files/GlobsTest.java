package io.yarnapp.core.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GlobsTest {
  @ParameterizedTest
  @ValueSource(strings = {"plain", "two\nlines", "old\rmac"})
  void twoStarsMatchAnyName(String name, @TempDir Path folder) throws Exception {
    Path inner = Files.createDirectories(folder.resolve("out").resolve(name));
    Path file = Files.createFile(inner.resolve(name + ".csv"));

    assertThat(Globs.expand(folder.resolve("out/**"))).containsExactly(inner);
    assertThat(Globs.expand(folder.resolve("**/*.csv"))).containsExactly(file);
    assertThat(Globs.expand(folder.resolve("**/" + name + ".*"))).containsExactly(file);
  }
}
