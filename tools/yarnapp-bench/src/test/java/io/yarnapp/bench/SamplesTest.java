package io.yarnapp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SamplesTest {
  @Test
  void givesMedianPercentileAndRatio() {
    var samples = new Samples("Times", "%.1f s");
    IntStream.rangeClosed(1, 20).forEach(i -> samples.add("ours", 21 - i));
    samples.add("theirs", 21);
    assertThat(samples.median("ours")).isEqualTo(10.5);
    assertThat(samples.percentile("ours", 95)).isEqualTo(19);
    assertThat(samples.percentile("theirs", 95)).isEqualTo(21);
    assertThat(samples.ratio("ours", "theirs")).endsWith("theirs / ours: 2.00");
    assertThat(samples.ratio("ours", "absent")).isEmpty();
  }
}
