package io.yarnapp.core.supervisor;

import io.yarnapp.Channel;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Ending;
import io.yarnapp.core.record.Journal;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;

/** Where an attempt's two streams go. */
public final class ProgramOutput {
  private final Spool stdout;
  private final Spool stderr;

  ProgramOutput(Journal journal, Claim claim, Path folder) {
    stdout = new Spool(journal, claim, Channel.STDOUT, folder);
    stderr = new Spool(journal, claim, Channel.STDERR, folder);
  }

  /** Returns a stream's sink. It never waits for the record's file system. */
  public OutputStream to(Channel channel) {
    return channel == Channel.STDOUT ? stdout : stderr;
  }

  /** Returns once all output is in the record, or else why it is not. Later writes are dropped. */
  Optional<String> finish() throws InterruptedException {
    stdout.close();
    stderr.close();
    Optional<String> first = stdout.awaitStored();
    Optional<String> second = stderr.awaitStored();
    return first.isPresent() ? first : second;
  }

  String stderrTail() {
    return stderr.tail(Ending.TAIL_BYTES);
  }
}
