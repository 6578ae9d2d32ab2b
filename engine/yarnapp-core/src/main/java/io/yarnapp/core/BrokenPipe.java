package io.yarnapp.core;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/** Tells a reader that has left, as {@code head} does, from a write that lost what was wanted. */
public final class BrokenPipe {
  private BrokenPipe() {}

  /**
   * Returns whether a write failed with EPIPE. Java gives only the C library's text, in the user's
   * language, so this breaks a pipe of its own and compares.
   */
  public static boolean is(IOException error) {
    try {
      Pipe pipe = Pipe.open();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        pipe.source().close();
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException broken) {
      return Objects.equals(broken.getMessage(), error.getMessage());
    }
  }
}
