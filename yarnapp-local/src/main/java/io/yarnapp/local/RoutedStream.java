package io.yarnapp.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.Channel;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;

/**
 * Stands in for System.out or System.err, and gives each running program's bytes to its own run.
 */
final class RoutedStream extends PrintStream {
  private RoutedStream(Channel channel, PrintStream original) throws UnsupportedEncodingException {
    super(new Router(channel, original), true, UTF_8.name());
  }

  /** Takes the streams over, again if a test framework has replaced them since. */
  static synchronized void install() throws UnsupportedEncodingException {
    if (!(System.out instanceof RoutedStream)) {
      System.setOut(new RoutedStream(Channel.STDOUT, System.out));
    }
    if (!(System.err instanceof RoutedStream)) {
      System.setErr(new RoutedStream(Channel.STDERR, System.err));
    }
  }

  /** A program that closes its stream must not close everybody's. */
  @Override
  public void close() {
    flush();
  }

  private static final class Router extends OutputStream {
    private final Channel channel;
    private final PrintStream original;

    Router(Channel channel, PrintStream original) {
      this.channel = channel;
      this.original = original;
    }

    @Override
    public void write(int b) throws IOException {
      target().write(b);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      target().write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
      target().flush();
    }

    private OutputStream target() {
      OutputStream sink = InProcessProgram.sink(channel);
      return sink != null ? sink : original;
    }
  }
}
