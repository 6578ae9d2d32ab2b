package io.yarnapp.core.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TailBufferTest {
  @Property(seed = "3", tries = 300)
  void keepsTheLastBytes(
      @ForAll List<byte[]> writes, @ForAll @IntRange(min = 1, max = 300) int capacity) {
    TailBuffer tailBuffer = new TailBuffer(capacity);
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (byte[] write : writes) {
      tailBuffer.add(write, 0, write.length);
      all.writeBytes(write);
    }

    assertThat(tailBuffer.last(Long.MAX_VALUE))
        .isEqualTo(
            Arrays.copyOfRange(all.toByteArray(), Math.max(0, all.size() - capacity), all.size()));
  }
}
