package io.yarnapp.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppContext;
import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.YarnApplication;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input past each stated limit is refused by name, in a JVM with a small heap. */
class LimitsTest {
  @Test
  void eachRefusalNamesItsLimit(@TempDir Path folder, @TempDir Path logs) throws Exception {
    for (int i = 0; i <= 2000; i++) {
      Files.createFile(folder.resolve(i + ".jar"));
    }
    Path output = logs.resolve("output");
    ProcessBuilder java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                Excesses.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    java.environment().put("CLASSPATH", System.getProperty("java.class.path"));

    Process jvm = java.start();
    try {
      assertThat(jvm.waitFor(2, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      jvm.destroyForcibly();
    }

    List<String> limits =
        List.of(
            "8 Mi characters",
            "8 Mi characters",
            "128 KiB",
            "4096 bytes",
            "Secrets may total 64 KiB",
            "2000 files",
            "checkpoint may take at most 64 KiB",
            "Results may take at most 64 KiB",
            "succeeded");
    assertThat(Files.readAllLines(output))
        .zipSatisfy(limits, (line, limit) -> assertThat(line).contains(limit).hasSizeLessThan(300));
  }

  @Test
  void asManyJarsAsAreAllowedFitOnAClassPath(@TempDir Path folder) throws Exception {
    for (int i = 0; i < 1999; i++) {
      try (var jar = new ZipOutputStream(Files.newOutputStream(folder.resolve(i + ".jar")))) {
        jar.putNextEntry(new ZipEntry("resource-" + i));
      }
    }

    try (Launcher launcher = Launcher.open("local")) {
      Run run =
          launcher.launch(AppSpec.builder(Finder.class).jar(folder).args("resource-1998").build());

      assertThat(run.await().succeeded()).as(run.await().message()).isTrue();
      assertThat(run.stdout()).contains("!/resource-1998");
    }
  }

  static final class Finder implements YarnApplication {
    @Override
    public void execute(String... args) {
      System.out.println(ClassLoader.getSystemResource(args[0]));
    }
  }

  static final class Excesses implements YarnApplication {
    private static final String LARGE = "x".repeat(9 << 20);

    public static void main(String[] args) {
      List<UnaryOperator<AppSpec.Builder>> specs =
          List.of(
              spec -> spec.args(Collections.nCopies(1000, LARGE)),
              spec -> spec.args(Collections.nCopies(1_000_000, "")),
              spec -> spec.env("V", LARGE),
              spec -> spec.key(LARGE),
              spec -> spec.secret("s", LARGE),
              spec -> spec.jar(args[0]),
              spec -> spec.args("checkpoint"),
              spec -> spec.args("result"),
              spec ->
                  spec.args("nothing")
                      .args(Collections.nCopies(16, LARGE.substring(0, 128 << 10))));
      try (Launcher launcher = Launcher.open("local")) {
        for (UnaryOperator<AppSpec.Builder> spec : specs) {
          try {
            System.out.println(
                launcher
                    .launch(spec.apply(AppSpec.builder(Excesses.class)).build())
                    .await()
                    .message());
          } catch (IllegalArgumentException | LaunchException | InterruptedException refusal) {
            System.out.println(refusal.getMessage());
          }
        }
      }
    }

    @Override
    public void execute(String... args) throws InterruptedException {
      if (args[0].equals("checkpoint")) {
        AppContext.current().saveCheckpoint(LARGE);
      } else if (args[0].equals("result")) {
        AppContext.current().result("r", LARGE);
      }
    }
  }
}
