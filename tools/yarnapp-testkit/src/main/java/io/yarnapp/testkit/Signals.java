package io.yarnapp.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Sends signals, which Java has no call for. */
final class Signals {
  private Signals() {}

  /** Signals a process, or a group if the id is negative. Returns whether it existed. */
  static boolean send(String signal, long id) {
    ProcessBuilder kill =
        new ProcessBuilder(
            "bash", "-c", "kill -s \"$0\" -- \"$1\" 2>/dev/null", signal, Long.toString(id));
    try {
      return Waits.exitOf(kill.start()) == 0;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot send SIG" + signal + " to " + id, e);
    }
  }
}
