package io.yarnapp.core.supervisor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Progress;
import io.yarnapp.core.entry.Usage;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.program.ProgramReport;
import io.yarnapp.core.record.AttemptFiles;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/**
 * Keeps a running attempt's part of the record: heartbeat, status and checkpoints. It also reads
 * the journal, which is how a cancellation arrives. It has its own thread, so that a slow file
 * system cannot hold up a timeout. An idle attempt costs under one call a second.
 */
final class AttemptRecorder implements AutoCloseable {
  private static final long TICK_MILLIS = 20;
  private static final long READ_MILLIS = 1700;
  private static final long STATUS_MILLIS = 1000;
  private static final long USAGE_AGE_MILLIS = 5000;

  private final Journal journal;
  private final Claim claim;
  private final AttemptFiles files;
  private final MessageFolder messages;
  private final DoubleConsumer progressListener;
  private final Supplier<Optional<Usage>> meter;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final long started = Ticker.SYSTEM.elapsed();
  private final Object reading = new Object();
  private ProgramReport reported = ProgramReport.NONE;
  private long lastBeat = started;
  private long lastRead = started;
  private long nextStatus = started;
  private Progress savedStatus = Progress.NONE;
  private int savedCheckpoint;

  AttemptRecorder(
      Journal journal,
      Claim claim,
      MessageFolder messages,
      DoubleConsumer progressListener,
      Supplier<Optional<Usage>> meter) {
    this.meter = meter;
    this.journal = journal;
    this.claim = claim;
    this.files = journal.files(claim);
    this.messages = messages;
    this.progressListener = progressListener;
  }

  void start() {
    Threads.spawn("recorder", this::run);
  }

  private void run() {
    try {
      for (long wait = TICK_MILLIS; !closed.await(wait, MILLISECONDS); ) {
        try {
          tick(Ticker.SYSTEM.elapsed());
          wait = TICK_MILLIS;
        } catch (IOException | YarnAppException e) {
          Log.warn("Cannot keep the record of " + journal.known().id(), e);
          wait = STATUS_MILLIS;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  void tick(long now) throws IOException {
    if (now - lastBeat >= journal.known().silence() / 4) {
      files.beat(Ticker.SYSTEM.now());
      lastBeat = now;
    }
    // A young program is the likeliest to be cancelled.
    if (now - lastRead >= (now - started < 3000 ? 250 : READ_MILLIS)) {
      journal.read();
      lastRead = now;
    }
    savedCheckpoint = messages.answerCheckpoint(savedCheckpoint, this::saveCheckpoint);
    if (now >= nextStatus) {
      nextStatus = now + (saveStatus(isUsageWorthSaving(now)) ? STATUS_MILLIS : 100);
    }
  }

  private boolean saveCheckpoint(String value) throws IOException {
    files.saveCheckpoint(value);
    // A successor reads the checkpoint only after this attempt's end is in the journal.
    return journal.read().isOpen(claim);
  }

  /** Returns all that the program has reported, even if the node has removed the file since. */
  ProgramReport lastReport() {
    synchronized (reading) {
      try {
        reported = messages.report().orElse(reported);
      } catch (IOException e) {
        Log.warn("Cannot read the program's report", e);
      }
      return reported;
    }
  }

  /**
   * An ending has the usage. This is for those who look meanwhile and for a lost container, so it
   * waits for a real change.
   */
  private synchronized boolean isUsageWorthSaving(long now) {
    Usage usage = meter.get().orElse(null);
    Usage saved = savedStatus.usage != null ? savedStatus.usage : new Usage(0, 0);
    return usage != null
        && (now - started >= USAGE_AGE_MILLIS
            || usage.peakBytes > journal.known().spec().memory().bytes() / 2)
        && (usage.peakBytes > saved.peakBytes * 1.1
            || usage.cpuMillis > saved.cpuMillis * 1.1 + USAGE_AGE_MILLIS);
  }

  private synchronized boolean saveStatus(boolean evenIfSame) throws IOException {
    Progress said = lastReport().progress;
    if (said.isSameAs(savedStatus) && !evenIfSame) {
      return false;
    }
    Progress status = new Progress(said.fraction, said.line, meter.get().orElse(null));
    progressListener.accept(status.fraction);
    files.saveProgress(status);
    savedStatus = status;
    return true;
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      saveStatus(false);
    } catch (IOException e) {
      Log.warn("Cannot save the program's last status", e);
    }
  }
}
