package io.yarnapp.bench;

import static java.util.Objects.requireNonNull;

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

  /** YARN has bash read a command twice, so that quotes protect only some characters. */
  private static String quote(String path) {
    if (path.matches("(?s).*['\"`$\\\\{}<>].*")) {
      throw new IllegalArgumentException("A container's command cannot hold this path: " + path);
    }
    return "'" + path + "'";
  }
}
