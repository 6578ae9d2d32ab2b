package io.yarnapp.core.supervisor;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.program.Exchange;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The command line of a program's process. */
final class CommandLines {
  /** Below this many MiB, a JVM's default reservations exceed YARN's virtual memory allowance. */
  private static final long TIGHT_MEMORY = 2048;

  private static final String KRB5_CONF = "java.security.krb5.conf";

  private CommandLines() {}

  /** Returns the heap, in MiB, that leaves a JVM room for its classes, threads and collector. */
  private static long heap(Size memory) {
    long all = memory.mebibytes();
    return Math.max(all / 2, all - Math.max(192, all / 6));
  }

  static Path temporaryFolder(Exchange exchange) {
    return exchange.folder().resolve("tmp");
  }

  static Path workFolder(Exchange exchange) {
    return exchange.folder().resolve("work");
  }

  /** The JDK would search this JVM's own PATH. */
  private static String executable(AppSpec spec, Path work) throws IOException {
    String path = spec.environment().get("PATH");
    if (path == null || spec.program().contains("/")) {
      return spec.program();
    }
    for (String folder : path.split(File.pathSeparator, -1)) {
      Path file = work.resolve(folder).resolve(spec.program());
      if (Files.isRegularFile(file) && Files.isExecutable(file)) {
        return file.toString();
      }
    }
    throw new FileNotFoundException("No such file on the PATH " + path);
  }

  static List<String> of(AppSpec spec, Exchange exchange, String classPath, Class<?> main)
      throws IOException {
    List<String> command = new ArrayList<>();
    if (spec.isCommand()) {
      command.add(executable(spec, workFolder(exchange)));
      command.addAll(spec.args());
      return command;
    }
    command.add(
        Paths.get(spec.javaHome().orElse(System.getProperty("java.home")), "bin", "java")
            .toString());
    command.add("-Xmx" + heap(spec.memory()) + "m");
    if (spec.memory().mebibytes() < TIGHT_MEMORY) {
      command.add("-XX:CompressedClassSpaceSize=128m");
      command.add("-XX:ReservedCodeCacheSize=96m");
    }
    command.add("-Djava.io.tmpdir=" + temporaryFolder(exchange));
    String realms = System.getProperty(KRB5_CONF);
    if (realms != null) {
      command.add("-D" + KRB5_CONF + "=" + realms);
    }
    // The spec's options come last, so they win.
    command.addAll(spec.jvmOptions());
    Collections.addAll(command, "-cp", classPath, main.getName());
    command.add(exchange.folder().toString());
    return command;
  }
}
