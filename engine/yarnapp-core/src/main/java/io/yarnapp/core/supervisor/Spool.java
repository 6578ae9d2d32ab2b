package io.yarnapp.core.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.Channel;
import io.yarnapp.Size;
import io.yarnapp.core.Log;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One output stream on its way to the record. Its start goes through a local file, so the program
 * never waits for the cluster, and its end is held in memory until it is known where to cut.
 */
final class Spool extends OutputStream {
  private static final int MAX_TAIL = 1 << 20;

  private final Channel channel;
  private final File file;
  private final Shipper shipper;
  private final long limit;
  private final long head;
  private final Ring ring;
  private @Nullable OutputStream out;
  private long kept;
  private boolean broken;
  private boolean closed;
  private @Nullable String cutNote;

  Spool(Journal journal, Claim claim, Channel channel, Path folder) {
    this.channel = channel;
    file = folder.resolve(channel.name()).toFile();
    shipper = new Shipper(journal, claim, channel, file);
    limit = journal.known().spec.outputLimit().bytes();
    int tail = (int) Math.min(MAX_TAIL, limit / 2);
    head = limit - tail;
    ring = new Ring(tail);
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    if (closed) {
      return;
    }
    ring.add(bytes, offset, length);
    shipper.heard(length);
    int count = (int) Math.min(length, head - kept);
    if (count > 0 && !broken) {
      try {
        if (out == null) {
          out = new FileOutputStream(file);
        }
        out.write(bytes, offset, count);
        kept += count;
        shipper.spooled(kept);
      } catch (IOException e) {
        // A full disk brings the cut forward; it must not block or fail the program.
        Log.warn("Cannot spool the program's output", e);
        broken = true;
      }
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    byte[] tail = ring.last(ring.total() - kept);
    long cut = ring.total() - kept - tail.length;
    String reason =
        broken ? "the node's disk failed" : "the output limit is " + Size.ofBytes(limit);
    byte[] mark =
        (cut == 0 ? "" : "\n[yarnapp cut " + cut + " bytes here: " + reason + "]\n")
            .getBytes(UTF_8);
    cutNote =
        cut == 0
            ? null
            : cut
                + " bytes of "
                + channel.name().toLowerCase(Locale.ROOT)
                + " were cut because "
                + reason;
    shipper.finish(ByteBuffer.allocate(mark.length + tail.length).put(mark).put(tail).array());
    try {
      if (out != null) {
        out.close();
      }
    } catch (IOException e) {
      Log.warn("Cannot close the spool", e);
    }
  }

  /** Returns why the record lacks some of the stream, if it does. */
  Optional<String> awaitStored() throws InterruptedException {
    Optional<String> problem = shipper.await();
    synchronized (this) {
      return problem.isPresent() ? problem : Optional.ofNullable(cutNote);
    }
  }

  synchronized String tail(int bytes) {
    return new String(ring.last(bytes), UTF_8);
  }
}
