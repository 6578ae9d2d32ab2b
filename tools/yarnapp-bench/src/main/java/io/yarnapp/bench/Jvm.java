package io.yarnapp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Paths;
import org.apache.hadoop.util.ClassUtil;

/** How to start Java on this machine, which is also the cluster's node. */
final class Jvm {
  static final String JAVA = Paths.get(System.getProperty("java.home"), "bin", "java").toString();

  private Jvm() {}

  static String jarOf(Class<?> type) {
    return requireNonNull(
        ClassUtil.findContainingJar(type), "Not in a jar; start the benchmark with bin/bench");
  }

  /** A shell command that runs {@link Idle} from where it lies, which saves a peer the upload. */
  static String idleCommand() {
    return quote(JAVA) + " -cp " + quote(jarOf(Idle.class)) + " " + Idle.class.getName();
  }

  /** Runs {@link Idle} with plain {@code java}, and reads what it prints. */
  static void runIdle() throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(JAVA, "-cp", jarOf(Idle.class), Idle.class.getName())
            .redirectErrorStream(true)
            .start();
    String printed =
        new String(org.apache.commons.io.IOUtils.toByteArray(process.getInputStream()), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException("The program failed: " + printed);
    }
  }

  /** YARN has bash read a command twice, so that quotes protect only some characters. */
  private static String quote(String path) {
    if (path.matches("(?s).*['\"`$\\\\{}<>].*")) {
      throw new IllegalArgumentException("A container's command cannot hold this path: " + path);
    }
    return "'" + path + "'";
  }
}
