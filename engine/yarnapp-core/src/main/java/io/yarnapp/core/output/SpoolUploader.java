package io.yarnapp.core.output;

import io.yarnapp.Channel;
import io.yarnapp.core.Log;
import io.yarnapp.core.Retry;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.AttemptFiles;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Moves a growing spool to the record, and carries on where it was after any error. */
final class SpoolUploader {
  private static final long BATCH_MILLIS = 100;

  private final Journal journal;
  private final Claim claim;
  private final Channel channel;
  private final SpoolFiles spool;
  private final int segmentBytes;
  private volatile @Nullable Thread thread;

  private volatile @Nullable String problem;
  private byte @Nullable [] trailer;

  SpoolUploader(Journal journal, Claim claim, Channel channel, SpoolFiles spool, int segmentBytes) {
    this.segmentBytes = segmentBytes;
    this.journal = journal;
    this.claim = claim;
    this.channel = channel;
    this.spool = spool;
  }

  /** Says that the spool is complete, and what follows it. */
  synchronized void finish(byte[] last) {
    trailer = last;
    if (last.length > 0) {
      startOnce();
    }
    notifyAll();
  }

  /**
   * Waits, after {@link #finish}, until all is stored or the attempt is superseded.
   *
   * @return why the rest could not be stored, if so
   */
  Optional<String> await() throws InterruptedException {
    Thread started = thread;
    if (started != null) {
      started.join();
    }
    return Optional.ofNullable(problem);
  }

  /** Called by the spool's one writer. A stream that stays empty costs no thread and no file. */
  void startOnce() {
    if (thread == null) {
      Thread fresh = Threads.named("ship-output").newThread(this::run);
      thread = fresh;
      fresh.start();
    }
  }

  private void run() {
    AttemptFiles files = journal.files(claim);
    try {
      Retry.call(
          Ticker.SYSTEM,
          again -> upload(files, again),
          (error, first) -> {
            Log.warn("Cannot store the program's output", error);
            return !files.isLasting(error);
          });
    } catch (IOException e) {
      problem = Texts.cause(e);
    } catch (InterruptedException e) {
      problem = "the supervisor was interrupted";
    } catch (RuntimeException | Error e) {
      Log.warn("Cannot store the program's output", e);
      problem = Texts.cause(e);
    } finally {
      spool.discard();
    }
  }

  private boolean upload(AttemptFiles files, boolean again)
      throws IOException, InterruptedException {
    if (!journal.known().isOpen(claim)) {
      return false;
    }
    try (OutputStream out = files.writeOutput(channel, again)) {
      ship(out, again ? files.outputLength(channel) : 0);
    }
    return true;
  }

  private void ship(OutputStream out, long from) throws IOException, InterruptedException {
    for (long sent = from; ; ) {
      long length;
      byte[] last;
      synchronized (this) {
        last = trailer;
        length = spool.length();
      }
      if (sent < length) {
        long end = Math.min(length, sent + segmentBytes);
        spool.copy(sent, end, out);
        // Closing stores the last piece, and the spool keeps it until then.
        if (last == null || end < length) {
          out.flush();
          spool.freeUpTo(end);
        }
        sent = end;
      }
      if (last == null) {
        pause(sent);
      } else if (sent >= length) {
        int done = (int) (sent - length);
        out.write(last, done, last.length - done);
        return;
      }
    }
  }

  @SuppressWarnings("WaitNotInLoop") // The caller's loop looks again.
  private synchronized void pause(long sent) throws InterruptedException {
    if (trailer == null && sent >= spool.length()) {
      wait(BATCH_MILLIS);
    }
  }
}
