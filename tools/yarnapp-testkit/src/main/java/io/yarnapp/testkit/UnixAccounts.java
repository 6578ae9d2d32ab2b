package io.yarnapp.testkit;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The two Unix accounts of an unprivileged cluster, and the commands that change to them. */
final class UnixAccounts {
  static final int DAEMONS = 1;
  static final int CONTAINERS = 65534;

  /** A NodeManager has these in place of Hadoop's set-user-id program. */
  private static final String EXECUTOR_RIGHTS =
      "+setuid,+setgid,+setpcap,+chown,+dac_override,+fowner,+fsetid,+kill,+sys_ptrace";

  private UnixAccounts() {}

  /** Returns what goes in front of a daemon's command. */
  static List<String> asDaemon(boolean nodeManager) {
    return nodeManager ? as(DAEMONS, "+", EXECUTOR_RIGHTS) : as(DAEMONS, "-", "-all");
  }

  static List<String> asContainer() {
    return as(CONTAINERS, "-", "-all");
  }

  /** With the one bit set, {@code access(2)} too counts the rights. */
  private static List<String> as(int id, String bit, String rights) {
    return Arrays.asList(
        "setpriv",
        "--reuid=" + id,
        "--regid=" + id,
        "--clear-groups",
        "--securebits=" + bit + "no_setuid_fixup",
        "--inh-caps=" + rights,
        "--ambient-caps=" + rights);
  }

  /**
   * Gives the daemons a cluster's folder. Its links become copies, since their targets may be in a
   * private home.
   */
  static void handOver(Path directory) throws IOException {
    if (!Users.OWNER.equals("root")) {
      throw new IOException("only root can run its parts as other Unix users, not " + Users.OWNER);
    }
    try (Stream<Path> tree = Files.walk(directory)) {
      for (Path link : tree.filter(Files::isSymbolicLink).collect(toList())) {
        File target = link.toRealPath().toFile();
        Files.delete(link);
        org.apache.commons.io.FileUtils.copyToDirectory(target, link.toFile().getParentFile());
      }
    }
    run(
        "chown -R $1:$1 \"$0\" && chmod -R a+rX \"$0\" && chmod 751 \"$0/conf\"",
        directory.toString(),
        "" + DAEMONS);
  }

  /** Runs a script whose arguments start at $0. */
  static void run(String script, String... args) throws IOException {
    List<String> command = new ArrayList<>(Arrays.asList("sh", "-c", script));
    Collections.addAll(command, args);
    org.apache.hadoop.util.Shell.execCommand(command.toArray(new String[0]));
  }
}
