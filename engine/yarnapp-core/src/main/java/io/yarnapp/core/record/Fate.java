package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Texts;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** What a platform says of a container that went away while its attempt was open. */
public final class Fate {
  // ContainerExitStatus.KILLED_EXCEEDED_VMEM and _PMEM, and the texts of ContainersMonitorImpl. Of
  // a long one, the node keeps only the last rows of the process dump.
  private static final Pattern MEMORY =
      Pattern.compile(
          "exitCode: -10[34]\\b|beyond (the ')?(?i:physical|virtual)'? memory limit"
              + "|\t\\|- (\\d+ ){4}\\(");

  // The container's node saw it exit, and has then killed its whole process group.
  private static final Pattern EXITED =
      Pattern.compile("(exitCode:|non-zero exit code|Exit code is) [1-9]\\d*");

  private Fate() {}

  /** Ends an attempt whose container is gone, after the jobs that its program submitted. */
  public static void settle(
      Journal journal, Claim open, String diagnostics, Consumer<RunRecord> stopChildren)
      throws IOException {
    AttemptFiles files = journal.files(open);
    Ending plain = of(journal.known().spec, diagnostics, files.markedStopped());
    // A node that is cut off has the first replica, for which a reader would wait a minute.
    Ending ending = plain.toFields().flag("stopped") ? plain.stderrTail(files.stderrTail()) : plain;
    stopChildren.accept(journal.known());
    journal.update(now -> Rules.end(now, open, ending));
  }

  /** Returns the ending of an attempt whose container has these diagnostics. */
  static Ending of(AppSpec spec, String diagnostics, boolean knownStopped) {
    if (MEMORY.matcher(diagnostics).find()) {
      return Ending.of(
          RunState.FAILED,
          "YARN killed the program for using more than its memory limit" + memoryAdvice(spec));
    }
    String cause = diagnostics.trim().isEmpty() ? "YARN gave no cause" : summary(diagnostics);
    return Ending.of(RunState.LOST, "The container was lost while the program ran: " + cause)
        .stopped(knownStopped || EXITED.matcher(diagnostics).find());
  }

  /** Returns the end of a sentence that names the spec's memory and the way to raise it. */
  public static String memoryAdvice(AppSpec spec) {
    return " (memory is " + spec.memory() + "); raise memory() or --memory";
  }

  /** Returns YARN's diagnostics on one line, without stack frames and advice on web pages. */
  public static String summary(String diagnostics) {
    String text =
        diagnostics
            .replaceAll("(?m)^\\s+at .*$|For more detailed output, check.*|\\[\\d{4}-[^]]*]", "")
            .replaceAll("\\s+", " ");
    return Texts.start(text.trim(), 2000);
  }
}
