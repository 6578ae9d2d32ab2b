package io.yarnapp.core.supervisor;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Durations;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.ProgramFailure;
import io.yarnapp.core.loss.LossJudge;
import io.yarnapp.core.program.ProgramReport;
import java.io.FileNotFoundException;
import java.io.IOException;

/** Puts the end of a program into words. */
final class ProgramEndings {
  private static final int KILLED = 128 + 9;

  private ProgramEndings() {}

  static Ending exited(AppSpec spec, int code, ProgramReport report, String stderrTail) {
    ProgramFailure thrown = report.failure;
    if (code == 0 && thrown == null && report.problem == null) {
      return Ending.of(RunState.SUCCEEDED, "The program succeeded").withExitCode(0);
    }
    String message;
    if (report.problem != null) {
      message = "Cannot run the program: " + report.problem;
    } else if (thrown != null) {
      String detail = Texts.start(Texts.firstLine(thrown.message()), 500);
      message = "The program threw " + thrown.className() + (detail.isEmpty() ? "" : ": " + detail);
      if (!detail.contains(thrown.rootCause)) {
        message += ", caused by " + thrown.rootCause;
      }
    } else {
      message = "The program exited with code " + code;
    }
    // Any thread or child JVM may have met it, and says so only in its trace. This adds advice and
    // decides nothing.
    if ((stderrTail + (thrown == null ? "" : thrown.stackTrace()))
        .contains(OutOfMemoryError.class.getName())) {
      message += ". It ran out of memory" + LossJudge.memoryAdvice(spec);
    } else if (code == KILLED) {
      message +=
          ", as after SIGKILL. If the kernel killed it, it lacked memory"
              + LossJudge.memoryAdvice(spec);
    }
    // A shutdown hook that halts with 0 does not undo an exception.
    return Ending.of(RunState.FAILED, message).withExitCode(code == 0 ? 1 : code);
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
        .withExitCode(error instanceof FileNotFoundException ? 127 : 126);
  }

  static Ending tokensEnded() {
    return Ending.of(
        RunState.TIMED_OUT,
        "The run was stopped because Hadoop's delegation tokens reach their maximum lifetime; to outlive them it needs a keytab that works, shipped with keytab() or --ship-keytab");
  }

  static Ending cancelled(AppSpec spec) {
    return Ending.of(
        RunState.CANCELLED,
        spec.together() ? "Stopped with the rest of its group" : "Cancelled while the program ran");
  }

  static Ending timedOut(AppSpec spec) {
    return Ending.of(
        RunState.TIMED_OUT,
        "The program ran for longer than its timeout of " + Durations.format(spec.timeout().get()));
  }
}
