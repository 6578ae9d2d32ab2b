package io.yarnapp.harness;

import io.yarnapp.testkit.process.TestProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Installs programs for tests, once, into the build's top folder. */
public final class CondaForge {
  private CondaForge() {}

  /** Returns the folder of an environment that holds just these packages. */
  public static Path install(String name, String... packages)
      throws IOException, InterruptedException {
    Path prefix = Files.createDirectories(Path.of("../../target")).toRealPath().resolve(name);
    if (!Files.exists(prefix.resolve("bin"))) {
      List<String> command =
          new ArrayList<>(
              List.of(
                  "micromamba",
                  "create",
                  "-q",
                  "-y",
                  "--no-deps",
                  "-c",
                  "conda-forge",
                  "-p",
                  prefix.toString()));
      command.addAll(List.of(packages));
      new TestProcess(new ProcessBuilder(command), Path.of("target")).finish().exits(0);
    }
    return prefix;
  }
}
