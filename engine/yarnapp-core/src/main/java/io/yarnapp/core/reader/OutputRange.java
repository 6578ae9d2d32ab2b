package io.yarnapp.core.reader;

import io.yarnapp.Channel;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.List;

/** A part of one stream of a run's stored output. */
public final class OutputRange {
  private static final int FIRST_CHUNK = 1 << 16;
  private static final int LARGEST_CHUNK = 1 << 23;

  private final JournalReader journal;
  private final Channel channel;

  /** Where it begins among the output of all attempts. */
  public final long start;

  private final long end;

  private OutputRange(JournalReader journal, Channel channel, long start, long end) {
    this.journal = journal;
    this.channel = channel;
    this.start = start;
    this.end = end;
  }

  public static OutputRange all(JournalReader journal, Channel channel) {
    return new OutputRange(journal, channel, 0, Long.MAX_VALUE);
  }

  public static OutputRange ofAttempt(JournalReader journal, Channel channel, int attempt)
      throws IOException {
    List<Claim> claims = journal.read().claims();
    if (attempt < 1 || attempt > claims.size()) {
      throw new Refusal(
          "The run "
              + journal.known().runId()
              + " has no attempt "
              + attempt
              + (journal.known().instance().isPresent() ? " of that instance" : "")
              + "; attempts so far: "
              + claims.size());
    }
    return new OutputRange(
        journal,
        channel,
        claims.get(attempt - 1).outputStart(channel),
        endOf(journal, channel, attempt));
  }

  private static long endOf(JournalReader journal, Channel channel, int attempt)
      throws IOException {
    RunRecord run = journal.known();
    Claim claim = run.claims().get(attempt - 1);
    long stored = attempt < run.claims().size() ? 0 : journal.files(claim).outputLength(channel);
    return claim.outputStart(channel) + Math.max(stored, run.outputBytes(claim, channel));
  }

  public OutputRange skipping(long bytes) {
    return new OutputRange(journal, channel, start + bytes, end);
  }

  /** Returns its first bytes. */
  public OutputRange first(long bytes) {
    return new OutputRange(journal, channel, start, Math.min(end, start + bytes));
  }

  /** For an attempt's: returns how many bytes it has so far. */
  public long length() {
    return Math.max(0, end - start);
  }

  /** Returns its last lines, which it finds by reading backwards. */
  public OutputRange lastLines(int lines) throws IOException {
    if (lines < 0) {
      throw new IllegalArgumentException("A number of lines cannot be negative: " + lines);
    }
    int attempts = journal.read().claims().size();
    long last = Math.min(end, attempts == 0 ? 0 : endOf(journal, channel, attempts));
    int left = lines;
    // A line break at the very end begins no line.
    long searched = last - 1;
    for (int size = FIRST_CHUNK;
        searched > start && left > 0;
        size = Math.min(LARGEST_CHUNK, size * 4)) {
      long from = Math.max(start, searched - size);
      byte[] chunk = LocalFiles.drain(new OutputRange(journal, channel, from, searched).open());
      for (int i = chunk.length - 1; i >= 0; i--) {
        if (chunk[i] == '\n' && --left == 0) {
          return new OutputRange(journal, channel, from + i + 1, last);
        }
      }
      searched = from;
    }
    return new OutputRange(journal, channel, lines == 0 ? last : start, last);
  }

  public OutputReader open() {
    return OutputReader.stored(journal, channel, start, end);
  }
}
