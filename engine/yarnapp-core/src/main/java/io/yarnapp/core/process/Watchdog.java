package io.yarnapp.core.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.RunRecord;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/**
 * A shell in a session of its own that outlives a supervisor which is killed, and then starts a
 * {@link Reaper}. Until then it costs no JVM: it waits for the end of a pipe from the supervisor.
 */
final class Watchdog {
  /**
   * Keeps the last whole line, which has the program's process group and the reaper's note. The
   * group is frozen while the reaper starts, and killed if that cannot.
   */
  private static final String SCRIPT =
      "trap '' HUP INT TERM; while read -r g n; do group=$g note=$n; done;"
          + " kill -s STOP -- -$group; printf %s \"$note\" | \"$@\" || kill -s KILL -- -$group";

  /** The host's part of the note may hold tokens, which a long run replaces. */
  private static final long RENEWAL_MILLIS = 30_000;

  final Process process;
  private final RunRecord run;
  private final ProcessTree tree;
  private final Reaper.Setup setup;
  private long toldAt;

  /** Until the attempt is claimed, the reaper gets no note, and so leaves no word. */
  private boolean claimed;

  /** Starts it, before the program. */
  Watchdog(RunRecord run, ProcessTree tree, Reaper.Setup setup, boolean claimed)
      throws IOException {
    this.claimed = claimed;
    this.run = run;
    this.tree = tree;
    this.setup = setup;
    List<String> command =
        new ArrayList<>(Arrays.asList("/bin/sh", "-c", SCRIPT, "yarnapp-watchdog"));
    command.addAll(setup.command());
    // The platform removes the container's folder as soon as the supervisor has gone.
    ProcessBuilder builder =
        new ProcessBuilder(SystemCommands.inOwnSession(command))
            .directory(new File("/"))
            .redirectErrorStream(true)
            .redirectOutput(new File("/dev/null"));
    builder.environment().put("CLASSPATH", String.join(File.pathSeparator, setup.classPath));
    process = builder.start();
    tell();
  }

  /** Passes on what is known of the program's processes now. */
  void tell() {
    toldAt = Ticker.SYSTEM.elapsed();
    try {
      byte[] note = claimed ? Reaper.note(run, tree, setup).toBytes() : new byte[0];
      String group = tree.leader().isEmpty() ? "none" : tree.leader();
      process
          .getOutputStream()
          .write(
              (group + " " + Base64.getEncoder().encodeToString(note) + "\n").getBytes(ISO_8859_1));
      process.getOutputStream().flush();
    } catch (IOException e) {
      Log.recovered("The program's watchdog has gone", e);
    }
  }

  void tellOfClaim() {
    if (!claimed) {
      claimed = true;
      tell();
    }
  }

  void tellIfDue() {
    if (Ticker.SYSTEM.elapsed() - toldAt > RENEWAL_MILLIS) {
      tell();
    }
  }

  void dismiss() {
    process.destroyForcibly();
  }
}
