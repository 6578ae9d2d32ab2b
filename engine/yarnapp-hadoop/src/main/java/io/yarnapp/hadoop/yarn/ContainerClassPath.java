package io.yarnapp.hadoop.yarn;

import io.yarnapp.hadoop.startup.Shortcut;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Tells {@code java.sh} its class path and the name of its class archive. An archive holds only for
 * a class path that starts with its jars, so the jars always come first, in their order, and then
 * the folders.
 */
public final class ContainerClassPath {
  private ContainerClassPath() {}

  /**
   * Adds the variables to a container's others, which must be complete. Containers of one kind
   * share an archive on each node.
   */
  public static void addTo(Map<String, String> environment, String kind) {
    StringJoiner jars = new StringJoiner(":").add(ContainerLinks.RUNTIME);
    StringJoiner folders = new StringJoiner(":");
    for (String entry : environment.getOrDefault("CLASSPATH", "").split("<CPS>|:(?![^{]*})", -1)) {
      // Relative, since each container has another folder.
      String relative = entry.replaceFirst("^(\\$PWD|\\{\\{PWD}})/", "");
      if (entry.endsWith("*") || entry.endsWith(".jar")) {
        jars.add(relative);
      } else if (!entry.isEmpty()) {
        folders.add(entry);
      }
    }
    environment.put("YARNAPP_JARS", jars.toString());
    environment.put("YARNAPP_FOLDERS", folders.toString());
    // An image has another JDK than its node, and cannot write to the node's cache.
    if (!environment.containsKey(ContainerCommands.RUNTIME_VARIABLE)
        && !Shortcut.parse(environment.getOrDefault(Shortcut.OFF_VARIABLE, ""))
            .contains(Shortcut.CLASS_ARCHIVE)) {
      environment.put(
          "YARNAPP_ARCHIVE", kind + "-" + Integer.toHexString(jars.toString().hashCode()));
    }
  }
}
