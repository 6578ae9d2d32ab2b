package io.yarnapp.core.process;

import io.yarnapp.Channel;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.output.ProgramOutput;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The two named pipes from a program's processes to its {@link ProgramOutput}. The JDK's own pipes
 * would close when the first process exits, and have no name by which to find the others.
 */
final class OutputPipes implements AutoCloseable {
  private static final long POLL_MILLIS = 10;

  private final Map<Channel, InputStream> readers = new EnumMap<>(Channel.class);
  private volatile BooleanSupplier waitingForRoom = () -> false;
  private final List<Thread> pumps = new ArrayList<>();

  /** A pipe's reader would wait to open it, or find its end, until the program has it open too. */
  private final List<RandomAccessFile> standIns = new ArrayList<>();

  /** Makes the pipes. Call {@link #close} once the process has them, or has failed. */
  void connect(AttemptFolder folder, ProcessBuilder process) throws IOException {
    File stdout = folder.pipe(Channel.STDOUT).toFile();
    File stderr = folder.pipe(Channel.STDERR).toFile();
    SystemCommands.run("mkfifo", "-m", "600", stdout.getPath(), stderr.getPath());
    process
        .redirectOutput(open(stdout, Channel.STDOUT))
        .redirectError(open(stderr, Channel.STDERR));
  }

  private File open(File pipe, Channel channel) throws IOException {
    standIns.add(new RandomAccessFile(pipe, "rw"));
    readers.put(channel, new FileInputStream(pipe));
    return pipe;
  }

  /** Starts reading them. */
  void pumpTo(ProgramOutput output) {
    waitingForRoom = output::isWaitingForRoom;
    readers.forEach((channel, in) ->
        pumps.add(Threads.named("read-output").newThread(() -> pump(in, channel, output))));
    readers.clear();
    pumps.forEach(Thread::start);
  }

  /** Lets go of them if they have not been read. */
  void discard() {
    for (InputStream unread : readers.values()) {
      try {
        unread.close();
      } catch (IOException e) {
        Log.recovered("Cannot close a pipe", e);
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (RandomAccessFile standIn : standIns) {
      standIn.close();
    }
  }

  /**
   * Returns whether every process has closed the pipes, and all that they wrote has been read. The
   * time in which the spool is full does not count.
   */
  boolean endWithin(long millis) throws InterruptedException {
    long left = millis;
    for (Thread pump : pumps) {
      for (pump.join(POLL_MILLIS); pump.isAlive(); pump.join(POLL_MILLIS)) {
        left -= waitingForRoom.getAsBoolean() ? 0 : POLL_MILLIS;
        if (left <= 0) {
          return false;
        }
      }
    }
    return true;
  }

  private static void pump(InputStream from, Channel channel, ProgramOutput output) {
    OutputStream to = output.to(channel);
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = from) {
      for (int count, before = 0; (count = in.read(buffer)) >= 0; before = count) {
        to.write(buffer, 0, count);
        // Lets short lines gather: waking a reader for each would slow the program. A short read
        // after a long one is only the rest of a large write.
        if (count < 4096 && before < buffer.length / 4) {
          LockSupport.parkNanos(200_000);
        }
      }
    } catch (IOException | RuntimeException | Error e) {
      output.lost(channel, Texts.cause(e));
    }
  }
}
