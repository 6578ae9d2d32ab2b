package io.yarnapp.hadoop.yarn;

import io.yarnapp.core.Texts;
import io.yarnapp.core.loss.ContainerExit;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerStatus;

/** Reads what YARN and MapReduce say only in prose. No other class goes by their wording. */
public final class YarnDiagnostics {
  // ContainerExitStatus.KILLED_EXCEEDED_VMEM and _PMEM, and the texts of ContainersMonitorImpl. Of
  // a long one, the node keeps only the last rows of the process dump.
  private static final Pattern MEMORY =
      Pattern.compile(
          "exitCode: -10[34]\\b|beyond (the ')?(?i:physical|virtual)'? memory limit"
              + "|\t\\|- (\\d+ ){4}\\(");

  private YarnDiagnostics() {}

  /**
   * Returns the exit of a container of which there are only diagnostics, as of an application's or
   * a task's attempt.
   */
  public static ContainerExit exitOf(String diagnostics) {
    return new ContainerExit(
        MEMORY.matcher(diagnostics).find()
            ? ContainerExit.Cause.OUT_OF_MEMORY
            : ContainerExit.Cause.OTHER,
        summary(diagnostics));
  }

  /** Returns the exit that a master has been told of. */
  public static ContainerExit exitOf(ContainerStatus status) {
    int code = status.getExitStatus();
    boolean memory =
        code == ContainerExitStatus.KILLED_EXCEEDED_PMEM
            || code == ContainerExitStatus.KILLED_EXCEEDED_VMEM;
    return new ContainerExit(
        memory ? ContainerExit.Cause.OUT_OF_MEMORY : ContainerExit.Cause.OTHER,
        summary("exit status " + code + ". " + status.getDiagnostics()));
  }

  /**
   * Returns whether a running application asks for a container that its queue refuses. MapReduce's
   * master takes that for an outage, and asks again without end.
   */
  static boolean isRefusedRequest(String diagnostics) {
    return diagnostics.contains("Invalid resource request");
  }

  /**
   * Returns whether a master's registration failed only because Hadoop sent the call again. The
   * exception's type also stands for an unknown attempt.
   */
  public static boolean isRepeatedRegistration(Exception error) {
    return String.valueOf(error.getMessage()).contains("already registered");
  }

  /**
   * Returns why the scheduler holds an application back, without the time in front and the queue's
   * figures behind.
   */
  static String reasonForWait(String diagnostics) {
    return summary(
        diagnostics.replaceFirst("^\\[[^]]*] ", "").replaceFirst("(?s)\\s*Details : .*", ""));
  }

  /** Returns diagnostics on one line, without stack frames and advice on web pages. */
  static String summary(String diagnostics) {
    String text =
        diagnostics
            .replaceAll("(?m)^\\s+at .*$|For more detailed output, check.*|\\[\\d{4}-[^]]*]", "")
            .replaceAll("\\s+", " ");
    return Texts.start(text.trim(), 2000);
  }
}
