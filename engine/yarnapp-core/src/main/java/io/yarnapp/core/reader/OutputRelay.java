package io.yarnapp.core.reader;

import io.yarnapp.Channel;
import io.yarnapp.core.BrokenPipe;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;

/** Copies a run's two streams to a command's own, each on its own thread. */
public final class OutputRelay {
  /** How the copying of a stream ended. Later ones are worse. */
  public enum End {
    COPIED,
    /** Whoever was reading wants no more, as {@code head} does. */
    READER_LEFT,
    /** The record could not be read for now. */
    UNREAD,
    /** It could not be written, or the record no longer has it all. */
    LOST
  }

  /** Where the bytes go. */
  @FunctionalInterface
  public interface Sink {
    void write(Channel channel, byte[] bytes, int length) throws IOException;
  }

  private final Sink sink;
  private final Consumer<String> problems;
  private final BlockingQueue<End> ends = new LinkedBlockingQueue<>();

  /** Starts copying. Each problem is told as it is met, on the copying thread. */
  public OutputRelay(Function<Channel, InputStream> streams, Sink sink, Consumer<String> problems) {
    this.sink = sink;
    this.problems = problems;
    for (Channel channel : Channel.values()) {
      Threads.spawn("relay-" + channel, () -> ends.add(copy(channel, streams)));
    }
  }

  /**
   * Waits until both streams have ended or broken, and returns whether the caller has all it
   * wanted.
   */
  public boolean awaitAll() throws InterruptedException {
    return worse(ends.take(), ends.take()).compareTo(End.READER_LEFT) <= 0;
  }

  /** Waits until both streams have been copied or one has not. */
  public End awaitAllOrBreak() throws InterruptedException {
    End first = ends.take();
    return first == End.COPIED ? ends.take() : first;
  }

  private static End worse(End one, End other) {
    return one.compareTo(other) >= 0 ? one : other;
  }

  private End copy(Channel channel, Function<Channel, InputStream> streams) {
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = streams.apply(channel)) {
      for (int length = in.read(buffer); length > 0; length = in.read(buffer)) {
        try {
          sink.write(channel, buffer, length);
        } catch (IOException e) {
          return BrokenPipe.is(e) ? End.READER_LEFT : fail(End.LOST, channel, e);
        }
      }
      return End.COPIED;
    } catch (OutputLost e) {
      return fail(End.LOST, channel, e);
    } catch (IOException | RuntimeException | Error e) {
      return fail(End.UNREAD, channel, e);
    }
  }

  private End fail(End end, Channel channel, Throwable error) {
    problems.accept("Cannot copy all of " + Texts.nameOf(channel) + ": " + Texts.cause(error));
    return end;
  }
}
