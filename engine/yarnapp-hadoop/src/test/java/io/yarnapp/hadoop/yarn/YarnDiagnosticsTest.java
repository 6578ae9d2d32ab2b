package io.yarnapp.hadoop.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.loss.ContainerExit;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
  @CsvSource({"-103,OUT_OF_MEMORY", "-104,OUT_OF_MEMORY", "-102,OTHER", "1,OTHER"})
  void anExitStatusDecidesWhateverTheContainerHasPrinted(int code, ContainerExit.Cause cause) {
    ContainerStatus status =
        ContainerStatus.newInstance(
            ContainerId.fromString("container_1_0001_01_000002"),
            ContainerState.COMPLETE,
            "stderr: a child job ran beyond physical memory limits",
            code);

    assertThat(YarnDiagnostics.exitOf(status).cause).isEqualTo(cause);
  }
}
