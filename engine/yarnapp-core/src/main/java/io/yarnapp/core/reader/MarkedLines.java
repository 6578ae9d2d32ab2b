package io.yarnapp.core.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** Turns the pieces of a stream into whole lines that each start with a mark. */
final class MarkedLines {
  /** The start of a longer line is passed on, and then nothing else may be until its end. */
  private static final int MAX_HELD_BYTES = 16 << 10;

  private final byte[] mark;
  private final ByteArrayOutputStream held = new ByteArrayOutputStream(0);
  private boolean withinLine;
  private int attempt;

  MarkedLines(String mark) {
    this.mark = mark.getBytes(UTF_8);
  }

  /** Returns what can be passed on after these bytes. Each attempt begins a new line. */
  ByteBuffer add(int fromAttempt, byte[] bytes, int length) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    if (fromAttempt != attempt) {
      endLine(out);
      attempt = fromAttempt;
    }
    int start = 0;
    for (int i = 0; i < length; i++) {
      if (bytes[i] == '\n') {
        passOn(bytes, start, i + 1, out);
        withinLine = false;
        start = i + 1;
      }
    }
    if (withinLine || held.size() + length - start > MAX_HELD_BYTES) {
      passOn(bytes, start, length, out);
      withinLine = true;
    } else {
      held.write(bytes, start, length - start);
    }
    return ByteBuffer.wrap(out.toByteArray());
  }

  /** Returns the last line, with the line break that it lacks. */
  ByteBuffer finish() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    endLine(out);
    return ByteBuffer.wrap(out.toByteArray());
  }

  private void endLine(ByteArrayOutputStream out) {
    if (withinLine || held.size() > 0) {
      passOn(new byte[] {'\n'}, 0, 1, out);
      withinLine = false;
    }
  }

  /** Returns whether a line has been passed on in part. */
  boolean isWithinLine() {
    return withinLine;
  }

  private void passOn(byte[] bytes, int from, int to, ByteArrayOutputStream out) {
    if (!withinLine) {
      out.write(mark, 0, mark.length);
    }
    if (held.size() > 0) {
      out.write(held.toByteArray(), 0, held.size());
      held.reset();
    }
    out.write(bytes, from, to - from);
  }
}
