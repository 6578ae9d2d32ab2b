package io.yarnapp.core.supervisor;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Log;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A process with all that it started. Members are found in {@code /proc}: by descent, and by a mark
 * in the environment, which orphans and daemons keep. Without {@code /proc} only the root is known.
 */
final class ProcessTree {
  private static final String VARIABLE = "YARNAPP_PROCESS_TREE";

  /**
   * A process that is older than this JVM cannot be a member, and its environment is slow to read.
   */
  private static final @Nullable ProcEntry SELF = ProcEntry.of("self");

  private final Process root;
  private final String rootId;
  private final String mark;

  /** Members seen so far, as id and start time, so that one whose parent dies is not forgotten. */
  private final Set<String> seen = new HashSet<>();

  ProcessTree(Process root, String mark) {
    this.root = root;
    this.rootId = idOf(root);
    this.mark = mark;
  }

  /** Marks the environment of a process that is about to start, and returns the mark. */
  static String mark(Map<String, String> environment) {
    String mark = Hashes.nonce();
    environment.put(VARIABLE, mark);
    return VARIABLE + "=" + mark;
  }

  boolean isAlive() {
    return !members().isEmpty();
  }

  /** Signals every member; false if there is none. */
  boolean signal(String signal) throws InterruptedException {
    Set<String> members = members();
    if (members.isEmpty()) {
      return false;
    }
    // Process.destroy would reach the root alone, and close its output with bytes still unread.
    List<String> command =
        new ArrayList<>(
            Arrays.asList("/bin/sh", "-c", "kill -s \"$0\" \"$@\" 2>/dev/null", signal));
    command.addAll(members);
    try {
      new ProcessBuilder(command).start().waitFor();
    } catch (IOException e) {
      Log.warn("Cannot signal the program's processes", e);
      root.destroyForcibly();
    }
    return true;
  }

  private synchronized Set<String> members() {
    Set<String> members = new LinkedHashSet<>();
    if (root.isAlive()) {
      members.add(rootId);
    }
    List<ProcEntry> all = ProcEntry.all();
    for (ProcEntry process : all) {
      if (seen.contains(process.identity())
          || ((SELF == null || !process.isOlderThan(SELF)) && process.hasInEnvironment(mark))) {
        members.add(process.id);
      }
    }
    for (boolean grew = true; grew; ) {
      grew = false;
      for (ProcEntry process : all) {
        grew |= members.contains(process.parent) && members.add(process.id);
      }
    }
    for (ProcEntry process : all) {
      if (members.contains(process.id)) {
        seen.add(process.identity());
      }
    }
    return members;
  }

  private static String idOf(Process process) {
    try {
      if (!System.getProperty("java.specification.version", "").equals("1.8")) {
        return String.valueOf(Process.class.getMethod("pid").invoke(process));
      }
      Field pid = process.getClass().getDeclaredField("pid");
      pid.setAccessible(true);
      return String.valueOf(pid.get(process));
    } catch (ReflectiveOperationException e) {
      throw new YarnAppException("Cannot learn the id of the program's process", e);
    }
  }
}
