package io.yarnapp.hadoop.yarn;

import io.yarnapp.core.Texts;
import io.yarnapp.core.loss.ContainerExit;
import java.util.regex.Matcher;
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

  private static final Pattern USED =
      Pattern.compile(
          "Current usage: (.{1,40} physical memory) used; (.{1,40} virtual memory) used");

  // ContainerLaunch.handleContainerExitWithFailure. Codes from 128 to 254 are signals, which the
  // log says nothing of.

  private static final Pattern FAILED_EXIT =
      Pattern.compile(
          "(?s)non-zero exit code (\\d\\d?|1[01]\\d|12[0-7]|255)\\. Error file: prelaunch.err.\n(.*?)(?=\n\\[\\d{4}-|For more detailed output, check|Please check whether your|$)");
  private static final String LOG_HEADINGS = "Last \\d+ bytes of \\S+ :|Error files?: .*";

  private static final String NO_HADOOP =
      "(NoClassDefFoundError|ClassNotFoundException): org[./](apache[./]hadoop|slf4j)";
  private static final Pattern CERTAIN =
      Pattern.compile(
          "Could not create the Java Virtual Machine|initialization of VM|Could not find or load main class|bin/java: No such file"
              + "|java\\.lang\\.(NoClassDefFound|ClassNotFound|UnsupportedClassVersion|NoSuch(Method|Field)|IllegalArgument|NumberFormat)");

  /** Hadoop wraps some outages, such as an unknown host, in the exceptions of a wrong setting. */
  private static final Pattern OUTAGE = Pattern.compile("java\\.(net|io)\\.");

  private static final int FIRST_SIGNAL = 128;

  private YarnDiagnostics() {}

  /**
   * Returns whether a {@link #summary} tells of a JVM, a class path or a setting with which no
   * container can start.
   */
  static boolean isCertainToRecur(String summary) {
    return CERTAIN.matcher(summary).find() && !OUTAGE.matcher(summary).find();
  }

  /**
   * Returns the exit of a container of which there are only diagnostics, as of an application's or
   * a task's attempt.
   */
  public static ContainerExit exitOf(String diagnostics) {
    return MEMORY.matcher(diagnostics).find()
        ? memoryKill(diagnostics)
        : ContainerExit.lost(summary(diagnostics));
  }

  private static ContainerExit memoryKill(String diagnostics) {
    Matcher used = USED.matcher(diagnostics);
    return new ContainerExit(
        ContainerExit.Cause.OUT_OF_MEMORY,
        used.find()
            ? "With the supervisor it had used " + used.group(1) + " and " + used.group(2)
            : "");
  }

  /** Returns the exit that a master has been told of. */
  public static ContainerExit exitOf(ContainerStatus status) {
    int code = status.getExitStatus();
    boolean memory =
        code == ContainerExitStatus.KILLED_EXCEEDED_PMEM
            || code == ContainerExitStatus.KILLED_EXCEEDED_VMEM;
    return memory
        ? memoryKill(String.valueOf(status.getDiagnostics()))
        : new ContainerExit(
            code > 0 && code < FIRST_SIGNAL
                ? ContainerExit.Cause.CRASHED
                : ContainerExit.Cause.OTHER,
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

  /**
   * Returns diagnostics on one line: the error of a container that has failed by itself, else all
   * but stack frames and advice on web pages.
   */
  public static String summary(String diagnostics) {
    Matcher exit = FAILED_EXIT.matcher(diagnostics);
    String cause = exit.find() ? ErrorLog.causeIn(exit.group(2).replaceAll(LOG_HEADINGS, "")) : "";
    if (!cause.isEmpty()) {
      return "a container exited with code "
          + exit.group(1)
          + ": "
          + cause
          + (Pattern.compile(NO_HADOOP).matcher(cause).find()
              ? ". See that yarn.application.classpath and mapreduce.application.classpath find Hadoop on the nodes"
              : "");
    }
    String text =
        diagnostics
            .replaceFirst("(?s)^.*Job commit failed: java.io.IOException: ", "")
            .replaceAll(LOG_HEADINGS, "")
            .replaceAll("(?m)^\\s+at .*$|For more detailed output, check.*|\\[\\d{4}-[^]]*]", "")
            .replaceAll("\\s+", " ");
    return Texts.start(text.trim(), 2000);
  }
}
