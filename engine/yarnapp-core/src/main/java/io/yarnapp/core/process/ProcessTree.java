package io.yarnapp.core.process;

import io.yarnapp.Channel;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program with all that it started. Its processes are found in {@code /proc}: by their session, a
 * mark in their environment, their working directory, the output pipes that they hold, and descent
 * from any of those. Without {@code /proc} only the first is known.
 */
final class ProcessTree {
  private static final String VARIABLE = "YARNAPP_PROCESS_TREE";
  static final long KILL_WAIT_MILLIS = 5000;
  private static final @Nullable ProcEntry SELF = ProcEntry.of("self");

  private final String mark;
  final Path folder;

  /** A process that is older than this cannot be a member, and its files are slow to read. */
  private long notBefore = SELF == null ? 0 : SELF.startTime;

  private String leader = "";
  private @Nullable Process first;

  /** Members seen so far, as id and start time, so that one whose parent dies is not forgotten. */
  private final Set<String> seen = new HashSet<>();

  /**
   * Takes the attempt's folder, and marks the environment of the process that is about to start.
   */
  ProcessTree(Path folder, Map<String, String> environment) throws IOException {
    this.folder = folder.toRealPath();
    mark = Hashes.nonce();
    environment.put(VARIABLE, mark);
  }

  /** Reads what {@link #toFields} wrote in another process. */
  ProcessTree(Fields fields) {
    folder = Paths.get(fields.text("folder"));
    mark = fields.text("mark");
    notBefore = fields.number("notBefore");
    leader = fields.text("leader");
    seen.addAll(fields.list("seen"));
  }

  synchronized Fields toFields() {
    return new Fields()
        .put("folder", folder)
        .put("mark", mark)
        .put("notBefore", notBefore)
        .put("leader", leader)
        .putList("seen", seen);
  }

  /** Takes the program's first process, and one that was started just before it. */
  synchronized void started(Process process, Process earlier) {
    first = process;
    leader = SystemCommands.idOf(process);
    Optional.ofNullable(ProcEntry.of(leader)).ifPresent(entry -> seen.add(entry.identity()));
    Optional.ofNullable(ProcEntry.of(SystemCommands.idOf(earlier)))
        .ifPresent(entry -> notBefore = entry.startTime);
  }

  /** Returns the id of the program's session and process group; empty before it has started. */
  synchronized String leader() {
    return leader;
  }

  /** Asks, waits at most the grace period, then forces. Returns whether all are gone. */
  boolean stop(Duration grace) throws InterruptedException {
    if (!grace.isZero()) {
      if (!signal("TERM")) {
        return true;
      }
      for (long end = Ticker.SYSTEM.elapsed() + grace.toMillis(); Ticker.SYSTEM.elapsed() < end; ) {
        if (members().isEmpty()) {
          return true;
        }
        Thread.sleep(25);
      }
    }
    // Only the pauses count. On a busy node one round can outlast the wait, though it has killed
    // all.
    for (long pause = 5, waited = 0; signal("KILL"); waited += pause, pause += 5) {
      if (waited > KILL_WAIT_MILLIS) {
        return false;
      }
      Thread.sleep(pause);
    }
    return true;
  }

  /** Signals every member; false if there is none. */
  private boolean signal(String signal) {
    Set<String> members = members();
    if (members.isEmpty()) {
      return false;
    }
    List<String> command =
        new ArrayList<>(Arrays.asList("/bin/sh", "-c", "kill -s \"$0\" \"$@\" || true", signal));
    command.addAll(members);
    try {
      SystemCommands.run(command.toArray(new String[0]));
    } catch (IOException e) {
      Log.warn("Cannot signal the program's processes", e);
      Optional.ofNullable(first).ifPresent(Process::destroyForcibly);
    }
    return true;
  }

  private synchronized Set<String> members() {
    Set<String> members = new LinkedHashSet<>();
    if (first != null && first.isAlive()) {
      members.add(leader);
    }
    List<ProcEntry> young = ProcEntry.all();
    young.removeIf(
        process -> process.startTime < notBefore || (SELF != null && process.id.equals(SELF.id)));
    // Linux gives a session's id to another process only once that session is empty.
    boolean sessionIsOurs =
        young.stream()
            .noneMatch(process -> process.id.equals(leader) && !seen.contains(process.identity()));
    for (ProcEntry process : young) {
      if (seen.contains(process.identity())
          || (sessionIsOurs && process.session.equals(leader))
          || hasTraces(process)) {
        members.add(process.id);
      }
    }
    for (boolean grew = true; grew; ) {
      grew = false;
      for (ProcEntry process : young) {
        grew |= members.contains(process.parent) && members.add(process.id);
      }
    }
    for (ProcEntry process : young) {
      if (members.contains(process.id)) {
        seen.add(process.identity());
      }
    }
    return members;
  }

  private boolean hasTraces(ProcEntry process) {
    if (process.hasInEnvironment(VARIABLE + "=" + mark)) {
      return true;
    }
    // A process with a terminal is that of a person who is looking round.
    if (!process.hasTerminal && process.workingDirectory().startsWith(folder)) {
      return true;
    }
    // Whatever this JVM is just starting has all its files for a moment.
    AttemptFolder attempt = new AttemptFolder(folder);
    return (SELF == null || !process.parent.equals(SELF.id))
        && process.hasOpen(
            Arrays.asList(attempt.pipe(Channel.STDOUT), attempt.pipe(Channel.STDERR)));
  }
}
