package io.yarnapp.core.output;

import java.util.Arrays;

/** The last bytes of a stream. Not safe for several threads. */
final class TailBuffer {
  private final int capacity;
  private byte[] bytes = new byte[0];
  private long total;

  TailBuffer(int capacity) {
    this.capacity = capacity;
  }

  void add(byte[] from, int offset, int length) {
    if (bytes.length < Math.min(capacity, total + length)) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(capacity, 2 * (total + length)));
    }
    for (int done = 0; done < length; ) {
      int at = (int) (total % capacity);
      int count = Math.min(length - done, capacity - at);
      System.arraycopy(from, offset + done, bytes, at, count);
      done += count;
      total += count;
    }
  }

  /** Returns how many bytes were ever added. */
  long total() {
    return total;
  }

  /** Returns the last bytes, at most this many. */
  byte[] last(long most) {
    byte[] last = new byte[(int) Math.min(most, Math.min(total, capacity))];
    for (int i = 0; i < last.length; i++) {
      last[i] = bytes[(int) ((total - last.length + i) % capacity)];
    }
    return last;
  }
}
