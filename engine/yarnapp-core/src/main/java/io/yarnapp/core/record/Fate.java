package io.yarnapp.core.record;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** What a platform says of a container that went away while its attempt was open. */
public final class Fate {
  // ContainerExitStatus.KILLED_EXCEEDED_VMEM and _PMEM, and the texts of ContainersMonitorImpl. Of
  // a long one, the node keeps only the last rows of the process dump.
  private static final Pattern MEMORY =
      Pattern.compile(
          "exitCode: -10[34]\\b|beyond (the ')?(?i:physical|virtual)'? memory limit"
              + "|\t\\|- (\\d+ ){4}\\(");

  private static final long POLL_MILLIS = 100;

  private Fate() {}

  /**
   * Waits for word that the program of a container that is gone has been stopped, so that the next
   * attempt does not overlap it. A node that is cut off sends none, so the run's silence is the
   * limit.
   */
  public static void awaitStop(Journal journal, Claim open, Ticker ticker)
      throws IOException, InterruptedException {
    long deadline = ticker.elapsed() + journal.known().silence;
    for (long pause = POLL_MILLIS;
        !journal.files(open).markedStopped()
            && journal.read().isOpen(open)
            && ticker.elapsed() < deadline;
        pause += POLL_MILLIS) {
      ticker.sleep(pause);
    }
  }

  /** Ends an attempt whose container is gone, after the jobs that its program submitted. */
  public static void settle(
      Journal journal, Claim open, String diagnostics, BiConsumer<RunRecord, Claim> stopChildren)
      throws IOException {
    AttemptFiles files = journal.files(open);
    Ending plain = of(journal.known().spec, diagnostics).abandoned(files.markedStopped());
    // A node that is cut off has the first replica, for which a reader would wait a minute.
    boolean nodeAnswers = plain.isStopped() || plain.state() == RunState.FAILED;
    Ending ending = nodeAnswers ? plain.stderrTail(files.stderrTail()) : plain;
    stopChildren.accept(journal.known(), open);
    journal.update(now -> Rules.end(now, open, ending));
  }

  /** Returns the ending of an attempt whose container has these diagnostics. */
  static Ending of(AppSpec spec, String diagnostics) {
    if (MEMORY.matcher(diagnostics).find()) {
      return Ending.of(
          RunState.FAILED,
          "YARN killed the program for using more than its memory limit" + memoryAdvice(spec));
    }
    String cause = diagnostics.trim().isEmpty() ? "YARN gave no cause" : summary(diagnostics);
    return Ending.of(RunState.LOST, "The container was lost while the program ran: " + cause);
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
