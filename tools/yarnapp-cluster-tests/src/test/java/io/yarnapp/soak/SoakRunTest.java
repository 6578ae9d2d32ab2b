package io.yarnapp.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoakRunTest {
  @ParameterizedTest
  @CsvSource({
    "LOST, true, true",
    "LOST, false, true",
    "FAILED, false, true",
    "FAILED, true, false",
    "SUCCEEDED, true, false"
  })
  void onlyAKillExcusesALossOrAFailureWithNoStart(
      String answer, boolean started, boolean finding, @TempDir Path folder) throws IOException {
    SoakRun order = new SoakRun(folder, new Random(1), Pace.of("native-am"));
    if (started) {
      order.trace.begin("fresh");
    }
    order.trace.append("answers", answer);

    assertThat(order.lostWithoutCause()).isEqualTo(finding);
    order.expose();
    assertThat(order.lostWithoutCause()).isFalse();
  }
}
