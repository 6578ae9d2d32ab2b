package io.yarnapp.core.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RingTest {
  @Property(seed = "3", tries = 300)
  void keepsTheLastBytes(
      @ForAll List<byte[]> writes, @ForAll @IntRange(min = 1, max = 300) int capacity) {
    Ring ring = new Ring(capacity);
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (byte[] write : writes) {
      ring.add(write, 0, write.length);
      all.writeBytes(write);
    }

    assertThat(ring.last(Long.MAX_VALUE))
        .isEqualTo(
            Arrays.copyOfRange(all.toByteArray(), Math.max(0, all.size() - capacity), all.size()));
  }
}
