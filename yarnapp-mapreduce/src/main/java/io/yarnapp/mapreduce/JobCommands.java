package io.yarnapp.mapreduce;

import io.yarnapp.hadoop.yarn.ContainerCommands;
import java.util.Collections;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;

/**
 * Turns the commands that MapReduce writes for its master and its task into those of yarnapp's own
 * JVMs.
 */
final class JobCommands {
  private JobCommands() {}

  /**
   * Does nothing the second time. A JVM that cannot start says why on standard output, so that
   * joins standard error.
   */
  static void adapt(ContainerLaunchContext launch) {
    String command = launch.getCommands().get(0);
    if (!command.startsWith(ContainerCommands.JAVA)) {
      launch.setCommands(
          Collections.singletonList(
              command
                  .replaceFirst("^\\S+/bin/java", ContainerCommands.JAVA)
                  .replaceFirst(
                      " org\\.apache\\.hadoop\\.\\S+\\.(MRAppMaster|YarnChild) ",
                      " " + JobMain.class.getName() + "$0")
                  .replaceFirst(" 1>\\S+ (2>\\S+)", " $1 1>&2")));
    }
  }
}
