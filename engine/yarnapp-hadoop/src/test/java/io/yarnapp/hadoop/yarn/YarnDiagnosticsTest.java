package io.yarnapp.hadoop.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.loss.ContainerExit;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;

class YarnDiagnosticsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "AM Container for appattempt_1_0001_000001 exited with exitCode: -104|OUT_OF_MEMORY",
        "Container is running 512B beyond the 'VIRTUAL' memory limit.|OUT_OF_MEMORY",
        "Container exited with a non-zero exit code 137. Killed by external signal|OTHER",
        "exitCode: -100. Container released on a *lost* node|OTHER",
        "exitCode: -102. Container preempted by scheduler|OTHER",
        "\"\"|OTHER"
      })
  void proseGivesTheCause(String diagnostics, ContainerExit.Cause cause) {
    assertThat(YarnDiagnostics.exitOf(diagnostics).cause).isEqualTo(cause);
  }

  @Test
  void theEndOfALongProcessDumpIsAMemoryKill() {
    String tail =
        "0.jar Main\n\t|- 41 40 40 40 (java) 9 1 1800000000 262144 java Main\n\nContainer killed on request.";

    assertThat(YarnDiagnostics.exitOf(tail).cause).isEqualTo(ContainerExit.Cause.OUT_OF_MEMORY);
  }

  @ParameterizedTest
  @CsvSource({"-103,OUT_OF_MEMORY", "-104,OUT_OF_MEMORY", "-102,OTHER", "1,CRASHED"})
  void anExitStatusDecidesWhateverTheContainerHasPrinted(int code, ContainerExit.Cause cause) {
    ContainerStatus status =
        ContainerStatus.newInstance(
            ContainerId.fromString("container_1_0001_01_000002"),
            ContainerState.COMPLETE,
            "stderr: a child job ran beyond physical memory limits",
            code);

    assertThat(YarnDiagnostics.exitOf(status).cause).isEqualTo(cause);
  }

  private static String failedAttempt(int code, String stderr) {
    String exit =
        "\n[2027-01-04 10:00:00.000]Container exited with a non-zero exit code "
            + code
            + ". Error file: prelaunch.err.\n"
            + "Last 4096 bytes of prelaunch.err :\nLast 4096 bytes of stderr :\n"
            + stderr
            + "\n\n";
    return "Application application_1_0001 failed 2 times due to AM Container for appattempt_1_0001_000002 exited with  exitCode: "
        + code
        + "\nFailing this attempt.Diagnostics: [2027-01-04 10:00:00.000]Exception from container-launch.\nExit code: "
        + code
        + "\n"
        + exit
        + exit
        + "For more detailed output, check the application tracking page: http://rm Then click on links.\n. Failing the application.";
  }

  static Stream<Arguments> failures() {
    return Stream.of(
        Arguments.of(
            "Picked up JAVA_TOOL_OPTIONS: -Xbad\nUnrecognized option: -Xbad\nError: Could not create the Java Virtual Machine.\nError: A fatal exception has occurred.",
            "Unrecognized option: -Xbad; Error: Could not create the Java Virtual Machine.",
            true),
        Arguments.of(
            "yarnapp: took the shortcut skip-defaults\nA warning\nyarnapp: first error: java.lang.NumberFormatException: x\nA later one",
            "java.lang.NumberFormatException: x",
            true),
        Arguments.of(
            "java.lang.IllegalArgumentException: nn\n\tat a.B.c(B.java:1)\nCaused by: java.net.UnknownHostException: nn\n\t... 3 more",
            "java.lang.IllegalArgumentException: nn; Caused by: java.net.UnknownHostException: nn",
            false));
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.MethodSource("failures")
  void aContainerThatFailsByItselfGivesItsErrorOnce(String stderr, String cause, boolean certain) {
    String summary = YarnDiagnostics.summary(failedAttempt(1, stderr));

    assertThat(summary).isEqualTo("a container exited with code 1: " + cause);
    assertThat(
            YarnDiagnostics.summary(
                "Task failed task_1_0001_m_000000\nJob commit failed: java.io.IOException: "
                    + summary
                    + "\n"))
        .isEqualTo(summary);
    assertThat(YarnDiagnostics.isCertainToRecur(summary)).isEqualTo(certain);
  }

  @Test
  void aSignalIsNotBlamedOnTheLogAndMayNotRecur() {
    String summary = YarnDiagnostics.summary(failedAttempt(137, ""));

    assertThat(summary).contains("exitCode: 137").doesNotContain("Last 4096");
    assertThat(YarnDiagnostics.isCertainToRecur(summary)).isFalse();
  }
}
