package io.yarnapp.core.supervisor;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Durations;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Texts;
import io.yarnapp.core.record.Ending;
import io.yarnapp.core.record.Fate;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;

/** Puts the end of a program into words. */
final class Verdicts {
  private static final int KILLED = 128 + 9;

  private Verdicts() {}

  static Ending exited(AppSpec spec, int code, Fields report, String stderrTail) {
    Optional<String> thrown = report.optional("failure.class");
    Optional<String> problem = report.optional("problem");
    if (code == 0 && !thrown.isPresent() && !problem.isPresent()) {
      return Ending.of(RunState.SUCCEEDED, "The program succeeded").exitCode(0);
    }
    String message;
    if (problem.isPresent()) {
      message = "Cannot run the program: " + problem.get();
    } else if (thrown.isPresent()) {
      String detail = Texts.start(Texts.firstLine(report.text("failure.message")), 500);
      message = "The program threw " + thrown.get() + (detail.isEmpty() ? "" : ": " + detail);
    } else {
      message = "The program exited with code " + code;
    }
    if (stderrTail.contains("java.lang.OutOfMemoryError") || message.contains("OutOfMemoryError")) {
      message += ". It ran out of memory" + Fate.memoryAdvice(spec);
    } else if (code == KILLED) {
      message +=
          ", as after SIGKILL. If the kernel killed it, it lacked memory" + Fate.memoryAdvice(spec);
    }
    // A shutdown hook that halts with 0 does not undo an exception.
    return Ending.of(RunState.FAILED, message).exitCode(code == 0 ? 1 : code);
  }

  static Ending notStarted(AppSpec spec, Exception error) {
    // ProcessBuilder's own message names the working directory; its cause has the reason.
    String reason = Texts.cause(error.getCause() instanceof IOException ? error.getCause() : error);
    String where =
        spec.javaHome()
            .filter(home -> !spec.isCommand())
            .map(home -> " on the JDK in " + home)
            .orElse("");
    return Ending.of(
            RunState.FAILED, "Cannot start \"" + spec.program() + "\"" + where + ": " + reason)
        .exitCode(error instanceof FileNotFoundException ? 127 : 126);
  }

  static Ending tokensEnded() {
    return Ending.of(
        RunState.TIMED_OUT,
        "The run was stopped because Hadoop's delegation tokens reach their maximum lifetime; to outlive them it needs a keytab that works, shipped with keytab() or --ship-keytab");
  }

  static Ending cancelled() {
    return Ending.of(RunState.CANCELLED, "Cancelled while the program ran");
  }

  static Ending timedOut(AppSpec spec) {
    return Ending.of(
        RunState.TIMED_OUT,
        "The program ran for longer than its timeout of " + Durations.format(spec.timeout().get()));
  }
}
