package io.yarnapp.sites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.YarnApplication;
import io.yarnapp.harness.FaultCluster;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * Prints the files that its arguments name, through Hadoop's default file system, and then those of
 * its working directory.
 */
final class InputPrinter implements YarnApplication {
  @Override
  public void execute(String... args) throws IOException {
    for (String location : args) {
      org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(location);
      try (InputStream in = path.getFileSystem(new Configuration()).open(path)) {
        in.transferTo(System.out);
      }
    }
    for (File file : new File(".").listFiles(File::isFile)) {
      Files.copy(file.toPath(), System.out);
    }
    try (InputStream in = InputPrinter.class.getResourceAsStream("/from-a-jar.txt")) {
      if (in != null) {
        in.transferTo(System.out);
      }
    }
    System.out.flush();
  }

  /** Puts the files {@code input} and {@code lib/a.jar} in a folder. */
  static void prepare(FileSystem fs, String folder) throws IOException {
    try (OutputStream out = fs.create(new org.apache.hadoop.fs.Path(folder, "input"))) {
      out.write("input\n".getBytes(UTF_8));
    }
    try (ZipOutputStream jar =
        new ZipOutputStream(fs.create(new org.apache.hadoop.fs.Path(folder, "lib/a.jar")))) {
      jar.putNextEntry(new ZipEntry("from-a-jar.txt"));
      jar.write("jar\n".getBytes(UTF_8));
    }
  }

  /** Checks that a program reads such a folder itself, and is shipped its file and its jar. */
  static void assertReads(FaultCluster site, Map<String, String> settings, String folder)
      throws Exception {
    AppSpec.Builder spec =
        AppSpec.builder(InputPrinter.class)
            .args(folder + "/input")
            .file(folder + "/input")
            .jar(folder + "/lib/*.jar");
    assertThat(site.succeedEveryWay(settings, spec))
        .map(Run::stdout)
        .containsOnly("input\ninput\njar\n");
  }
}
