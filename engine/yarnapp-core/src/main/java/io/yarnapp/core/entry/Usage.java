package io.yarnapp.core.entry;

import io.yarnapp.Size;
import io.yarnapp.core.Fields;
import java.util.Optional;

/** What an attempt's processes have used together. */
public final class Usage {
  public final long peakBytes;
  public final long cpuMillis;

  public Usage(long peakBytes, long cpuMillis) {
    this.peakBytes = peakBytes;
    this.cpuMillis = cpuMillis;
  }

  static Optional<Usage> read(Fields fields) {
    return fields
        .optional("peakBytes")
        .map(peak -> new Usage(Long.parseLong(peak), fields.number("cpuMillis")));
  }

  Fields toFields() {
    return new Fields().put("peakBytes", peakBytes).put("cpuMillis", cpuMillis);
  }

  /**
   * Returns the peak in whole MiB, rounded up; nothing if the program was gone before it could be
   * seen.
   */
  public Optional<Size> peakMemory() {
    return peakBytes == 0
        ? Optional.empty()
        : Optional.of(Size.ofMebibytes((peakBytes + (1 << 20) - 1) >> 20));
  }
}
