package io.yarnapp.core.entry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RangesTest {
  @Test
  void anySetReadsBackAsItWasWritten() {
    assertThat(Ranges.format(BitSet.valueOf(new long[] {0b1000_1111}))).isEqualTo("0-3,7");
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      BitSet numbers = BitSet.valueOf(random.longs(random.nextInt(4)).toArray());
      assertThat(Ranges.parse(Ranges.format(numbers))).isEqualTo(numbers);
    }
  }
}
