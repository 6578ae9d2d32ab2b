package io.yarnapp.core.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FateTest {
  private static final AppSpec SPEC = AppSpec.builder("Program").build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "AM Container for appattempt_1_0001_000001 exited with  exitCode: -104|FAILED|true",
        "Container is running 512B beyond the 'VIRTUAL' memory limit.|FAILED|true",
        "Container exited with a non-zero exit code 137. Killed by external signal|LOST|true",
        "exitCode: -100. Container released on a *lost* node|LOST|false",
        "exitCode: -102. Container preempted by scheduler|LOST|false",
        "\"\"|LOST|false"
      })
  void readsYarnsDiagnostics(String diagnostics, RunState state, boolean stopped) {
    Ending ending = Fate.of(SPEC, diagnostics, false);

    assertThat(ending.state()).isEqualTo(state);
    assertThat(ending.toFields().flag("stopped")).isEqualTo(stopped);
  }

  @Test
  void theEndOfALongProcessDumpIsAMemoryKill() {
    String tail =
        "0.jar Main\n\t|- 41 40 40 40 (java) 9 1 1800000000 262144 java Main\n\nContainer killed on request.";
    assertThat(Fate.of(AppSpec.builder("Main").build(), tail, false).state())
        .isEqualTo(RunState.FAILED);
  }
}
