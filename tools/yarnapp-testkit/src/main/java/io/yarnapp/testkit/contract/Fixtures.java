package io.yarnapp.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/** Builds classes and archives that must not be on the test's own class path. */
final class Fixtures {
  private Fixtures() {}

  /** Compiles sources, given by class name, for Java 8 and returns the folder of classes. */
  static Path compile(Path folder, Map<String, String> sources) throws IOException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    List<String> args =
        new ArrayList<>(Arrays.asList("-source", "8", "-target", "8", "-proc:none"));
    Collections.addAll(args, "-cp", classes.toString(), "-d", classes.toString());
    for (Map.Entry<String, String> source : sources.entrySet()) {
      Path file = folder.resolve(source.getKey().replace('.', '/') + ".java");
      args.add(write(file, source.getValue()).toString());
    }
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    int code =
        ToolProvider.getSystemJavaCompiler().run(null, log, log, args.toArray(new String[0]));
    assertThat(code).as(log.toString("UTF-8")).isZero();
    return classes;
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, text.getBytes(UTF_8));
  }

  /** Runs a shell script in a folder of this machine, and returns what it prints. */
  static String sh(Path folder, String script, String... args)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(Arrays.asList("sh", "-c", script, "sh"));
    Collections.addAll(command, args);
    Path output = Files.createTempFile(folder.getParent(), "printed", "");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    int code = process.waitFor();
    String printed = new String(Files.readAllBytes(output), UTF_8);
    assertThat(code).as(printed).isZero();
    return printed;
  }

  /** Packs a folder's files into a zip or jar. */
  static Path zip(Path folder, Path archive) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(archive));
        Stream<Path> tree = Files.walk(folder)) {
      for (Path file : tree.filter(Files::isRegularFile).collect(toList())) {
        out.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
    return archive;
  }
}
