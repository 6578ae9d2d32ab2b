package io.yarnapp.core.reader;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.Channel;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One stream of a run's output, across its attempts. */
public final class OutputReader extends BulkStream {
  private static final long POLL_MILLIS = 300;

  private final JournalReader journal;

  /** Ends when whoever keeps the journal up to date has seen the outcome, or has given up. */
  private final Future<?> outcome;

  private final Channel channel;
  private final boolean follow;
  private long offset;
  private @Nullable InputStream in;

  /** Where the open file stops counting, because the next attempt's output starts there. */
  private long end;

  /** Up to where the open file is known to have had bytes. */
  private long expectedEnd;

  /** The attempt whose file was opened last, or 0. */
  private int openedAttempt;

  private volatile boolean closed;

  /** Where the caller's interest ends. */
  private long limit = Long.MAX_VALUE;

  /** Returns what is stored so far. */
  public static OutputReader stored(JournalReader journal, Channel channel, long offset) {
    return stored(journal, channel, offset, Long.MAX_VALUE);
  }

  static OutputReader stored(JournalReader journal, Channel channel, long offset, long limit) {
    OutputReader reader =
        new OutputReader(journal, CompletableFuture.completedFuture(true), channel, offset, false);
    reader.limit = limit;
    return reader;
  }

  /** Returns a stream that goes on until the outcome has come. */
  public static InputStream following(
      JournalReader journal, Future<?> outcome, Channel channel, long offset) {
    return new OutputReader(journal, outcome, channel, offset, true);
  }

  private OutputReader(
      JournalReader journal, Future<?> outcome, Channel channel, long offset, boolean follow) {
    if (offset < 0) {
      throw new IllegalArgumentException("An offset cannot be negative: " + offset);
    }
    this.journal = journal;
    this.outcome = outcome;
    this.channel = channel;
    this.offset = offset;
    this.follow = follow;
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    while (length > 0 && !closed && offset < limit) {
      boolean reopened = in == null;
      // Output is stored before the outcome, so a file opened after that is complete.
      boolean complete = outcome.isDone();
      boolean exhausted = false;
      try {
        int count = readOpen(bytes, from, length);
        if (count > 0) {
          return count;
        }
        exhausted = true;
      } catch (IOException e) {
        if (complete && reopened) {
          throw e;
        }
        Log.recovered("Cannot read the output for now", e);
      }
      release();
      if (reopened && exhausted && offset < expectedEnd) {
        throw new OutputLost(channel, expectedEnd - offset);
      } else if (reopened && complete) {
        // A follower that stops short must not pass for one that saw the end.
        if (follow && !journal.known().finished()) {
          throw noLongerFollowed();
        }
        break;
      } else if (reopened) {
        pause(outcome, POLL_MILLIS);
      }
    }
    return length == 0 ? 0 : -1;
  }

  private int readOpen(byte[] bytes, int from, int length) throws IOException {
    InputStream open = in != null ? in : open();
    in = open;
    if (open == null || offset >= end) {
      return -1;
    }
    int count = open.read(bytes, from, (int) Math.min(length, Math.min(end, limit) - offset));
    offset += Math.max(0, count);
    return count;
  }

  /** Returns the attempt that the last bytes came from. */
  int attempt() {
    return openedAttempt;
  }

  private @Nullable InputStream open() throws IOException {
    // A watcher with many runs is slow to see the claim that a follower waits for.
    RunRecord known = journal.known();
    RunRecord latest = follow && known.openClaim().isPresent() ? known : journal.read();
    List<Claim> claims = latest.claims();
    if (openedAttempt > 0
        && openedAttempt < claims.size()
        && claims.get(openedAttempt).entry.lostOutputs().contains(channel)) {
      // What this reader has had of that attempt no longer counts towards offsets.
      offset = claims.get(openedAttempt).outputStart(channel);
    }
    end = Long.MAX_VALUE;
    for (int i = claims.size() - 1; i >= 0; i--) {
      long start = claims.get(i).outputStart(channel);
      if (start <= offset) {
        openedAttempt = i + 1;
        expectedEnd = start + latest.outputBytes(claims.get(i), channel);
        return journal.files(claims.get(i)).readOutput(channel, offset - start).orElse(null);
      }
      end = start;
    }
    return null;
  }

  static IOException noLongerFollowed() {
    return new IOException(
        "The run is no longer followed: its launcher is closed or its record is unreadable");
  }

  static void pause(Future<?> outcome, long millis) throws InterruptedIOException {
    try {
      outcome.get(millis, MILLISECONDS);
    } catch (TimeoutException | ExecutionException e) {
      // The next round sees whether the run has ended.
    } catch (InterruptedException e) {
      throw Threads.interrupted("Interrupted while following the output");
    }
  }

  private void release() throws IOException {
    InputStream open = in;
    in = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public void close() throws IOException {
    closed = true;
    release();
  }
}
