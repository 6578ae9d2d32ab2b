package io.yarnapp.core.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Size;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.OutputState;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One output stream on its way to the record. Its start goes through the node's disk, so that the
 * program seldom waits for the cluster, and its end is held in memory until it is known where to
 * cut.
 */
final class Spool extends OutputStream {
  private static final int MAX_TAIL = 1 << 20;
  private static final Size DEFAULT_LIMIT = AppSpec.command("true").build().outputLimit();

  private final Channel channel;
  private final SpoolFiles files;
  private final SpoolUploader uploader;
  private final Size limit;
  private final long head;
  private final TailBuffer tailBuffer;
  private boolean broken;
  private boolean closed;
  private OutputState state = OutputState.COMPLETE;
  private String reason = "";
  private OptionalLong stored = OptionalLong.empty();

  Spool(Journal journal, Claim claim, Channel channel, Path folder, SpoolRoom room) {
    this.channel = channel;
    files = new SpoolFiles(folder.resolve(Texts.nameOf(channel)), room);
    uploader = new SpoolUploader(journal, claim, channel, files, room.segmentBytes);
    limit = journal.known().spec().outputLimit();
    int tail = (int) Math.min(MAX_TAIL, limit.bytes() / 2);
    head = limit.bytes() - tail;
    tailBuffer = new TailBuffer(tail);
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
    tailBuffer.add(bytes, offset, length);
    int wanted = (int) Math.min(length, head - files.length());
    try {
      for (int done = 0; done < wanted && !broken; ) {
        done += files.add(bytes, offset + done, wanted - done);
        uploader.startOnce();
      }
    } catch (IOException e) {
      // A full disk brings the cut forward; it must not block or fail the program.
      Log.warn("Cannot spool the program's output", e);
      broken = true;
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    byte[] tail = tailBuffer.last(tailBuffer.total() - files.length());
    long cut = tailBuffer.total() - files.length() - tail.length;
    byte[] mark = (cut == 0 ? "" : noteCut(cut)).getBytes(UTF_8);
    stored = OptionalLong.of(files.length() + mark.length + tail.length);
    uploader.finish(ByteBuffer.allocate(mark.length + tail.length).put(mark).put(tail).array());
    try {
      files.closeWriter();
    } catch (IOException e) {
      Log.warn("Cannot close the spool", e);
    }
  }

  /** Returns the line that marks the cut in the stream. */
  private String noteCut(long bytes) {
    String why = broken ? "the node's disk failed" : "the output limit is " + limit;
    note(
        broken || limit.equals(DEFAULT_LIMIT) ? OutputState.LOST : OutputState.CUT,
        bytes + " bytes of " + Texts.nameOf(channel) + " were cut because " + why);
    return "\n[yarnapp cut " + bytes + " bytes here: " + why + "]\n";
  }

  void lost(String why) {
    note(OutputState.LOST, "some of " + Texts.nameOf(channel) + " is missing: " + why);
  }

  private synchronized void note(OutputState found, String why) {
    if (found.compareTo(state) > 0) {
      state = found;
      reason = why;
    }
  }

  void awaitStored() throws InterruptedException {
    Optional<String> problem = uploader.await();
    synchronized (this) {
      if (problem.isPresent()) {
        lost(problem.get());
        stored = OptionalLong.empty();
      }
    }
  }

  synchronized OutputState state() {
    return state;
  }

  synchronized Ending describeIn(Ending ending) {
    Ending measured =
        stored.isPresent() ? ending.withOutputBytes(channel, stored.getAsLong()) : ending;
    return state == OutputState.COMPLETE
        ? measured
        : measured.noting("Its output is incomplete: " + reason);
  }

  synchronized String tail(int bytes) {
    return new String(tailBuffer.last(bytes), UTF_8);
  }
}
