package io.yarnapp.core.output;

import io.yarnapp.Channel;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import java.io.OutputStream;
import java.nio.file.Path;

/** Where an attempt's two streams go. */
public final class ProgramOutput {
  private final SpoolRoom room;
  private final Spool stdout;
  private final Spool stderr;

  public ProgramOutput(Journal journal, Claim claim, Path folder) {
    this(journal, claim, folder, new SpoolRoom(32, 32 << 20));
  }

  ProgramOutput(Journal journal, Claim claim, Path folder, SpoolRoom room) {
    this.room = room;
    stdout = new Spool(journal, claim, Channel.STDOUT, folder, room);
    stderr = new Spool(journal, claim, Channel.STDERR, folder, room);
  }

  /** Returns a stream's sink. It waits for the record's file system only when the spool is full. */
  public OutputStream to(Channel channel) {
    return channel == Channel.STDOUT ? stdout : stderr;
  }

  public boolean isWaitingForRoom() {
    return room.isAwaited();
  }

  /** Notes that some of a stream never reached its sink. */
  public void lost(Channel channel, String reason) {
    (channel == Channel.STDOUT ? stdout : stderr).lost(reason);
  }

  /** Has the rest stored, and does not wait for that. Later writes are dropped. */
  public void end() {
    stdout.close();
    stderr.close();
  }

  /** As {@link #end}, and returns once all the output that can be stored is in the record. */
  public void finish() throws InterruptedException {
    end();
    stdout.awaitStored();
    stderr.awaitStored();
  }

  /** After {@link #finish}: adds to an ending how much of the output is in the record. */
  public Ending describeIn(Ending ending) {
    return stderr
        .describeIn(stdout.describeIn(ending))
        .withOutput(stdout.state().worseOf(stderr.state()));
  }

  public String stderrTail() {
    return stderr.tail(Ending.TAIL_BYTES);
  }
}
