package io.yarnapp.hadoop.storage;

import io.yarnapp.core.Texts;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The jars of a client's class path that a node's own Hadoop stands in for. */
final class HadoopJars {
  /** Connectors such as hadoop-aws are not on a container's class path. */
  private static final Pattern HADOOP =
      Pattern.compile(
          "hadoop-(annotations|auth|client|common|hdfs|mapreduce|minicluster|minikdc|registry|shaded|yarn)-.*");

  /**
   * Hadoop's libraries in just the versions that it brings. Another version is the caller's own
   * choice.
   */
  private static final Set<String> LIBRARIES = listed();

  private HadoopJars() {}

  static boolean areOnNodes(String fileName) {
    return HADOOP.matcher(fileName).matches() || LIBRARIES.contains(fileName);
  }

  /**
   * Reads Maven's list, whose lines are group, artifact, type, any classifier, version and scope.
   */
  private static Set<String> listed() {
    Set<String> names = new HashSet<>();
    Matcher line =
        Pattern.compile("[\\w.-]+:([\\w.-]+):jar:(?:([\\w.-]+):)?([\\w.-]+):(?:compile|runtime)")
            .matcher(Texts.resource(HadoopJars.class, "client-jars.txt"));
    while (line.find()) {
      names.add(
          line.group(1)
              + "-"
              + line.group(3)
              + (line.group(2) == null ? "" : "-" + line.group(2))
              + ".jar");
    }

    return names;
  }
}
