package io.yarnapp.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.Channel;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.BrokenPipe;
import io.yarnapp.core.Texts;
import io.yarnapp.core.reader.OutputRelay;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Function;

/** Standard output and error, with one live line when standard error is a terminal. */
public final class Terminal {
  private static final String ERASE_LINE = "\r\033[K";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final OutputStream out;
  private final OutputStream rawErr;
  private final PrintStream err;
  private boolean live;
  private boolean lineShown;
  private boolean errorLineOpen;
  private boolean keepsLine;

  /** Whether standard output is being written, or has been left within a line. */
  private boolean outputLineOpen;

  public Terminal(OutputStream out, OutputStream err, boolean live) {
    this.out = out;
    this.rawErr = err;
    this.err = new PrintStream(err, true);
    this.live = live;
  }

  synchronized boolean isLive() {
    return live;
  }

  /** Replaces the live line, if there is one. */
  synchronized void show(String text) {
    if (live && !outputLineOpen && !errorLineOpen) {
      // A line that wrapped could not be erased.
      err.print(ERASE_LINE + WRAP_OFF + Texts.oneLine(text) + WRAP_ON);
      lineShown = true;
    }
  }

  /** Lets the live line come back below a program's output, which comes in whole lines. */
  public synchronized void keepLiveLine() {
    keepsLine = true;
  }

  /** Erases the live line for good. */
  public synchronized void endLiveLine() {
    erase();
    live = false;
  }

  /** Prints one of yarnapp's own messages on standard error. */
  public void note(String message) {
    errorLine("yarnapp: " + Texts.oneLine(message));
  }

  public synchronized void errorLine(String line) {
    erase();
    byte[] bytes = ((errorLineOpen ? "\n" : "") + line + "\n").getBytes(UTF_8);
    err.write(bytes, 0, bytes.length);
    errorLineOpen = false;
  }

  /** Prints a line of a report on standard output. */
  public void report(String line) {
    byte[] bytes = (line + "\n").getBytes(UTF_8);
    try {
      relay(Channel.STDOUT, bytes, bytes.length);
    } catch (IOException e) {
      if (!BrokenPipe.is(e)) {
        throw new YarnAppException("Cannot write to standard output: " + e.getMessage(), e);
      }
    }
  }

  /** Starts copying a run's streams here. */
  public OutputRelay relay(Function<Channel, InputStream> streams) {
    return new OutputRelay(streams, this::relay, this::note);
  }

  /**
   * Passes bytes on unchanged. From then on the screen is the program's, unless the live line is
   * kept.
   */
  public void relay(Channel channel, byte[] bytes, int length) throws IOException {
    synchronized (this) {
      erase();
      live &= keepsLine;
      if (channel == Channel.STDERR) {
        rawErr.write(bytes, 0, length);
        errorLineOpen = bytes[length - 1] != '\n';
        return;
      }
      outputLineOpen = true;
    }
    // Outside the lock: a reader that stalls must not hold up messages.
    out.write(bytes, 0, length);
    synchronized (this) {
      outputLineOpen = bytes[length - 1] != '\n';
    }
  }

  private void erase() {
    if (lineShown) {
      err.print(ERASE_LINE);
      lineShown = false;
    }
  }
}
