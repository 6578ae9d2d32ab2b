package io.yarnapp.core.supervisor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.program.Exchange;
import io.yarnapp.core.record.AttemptFiles;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Progress;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;

/**
 * Keeps a running attempt's part of the record: heartbeat, status and checkpoints. It also reads
 * the journal, which is how a cancellation arrives. It has its own thread, so that a slow file
 * system cannot hold up a timeout. An idle attempt costs under one call a second.
 */
final class Keeper implements AutoCloseable {
  private static final long TICK_MILLIS = 20;
  private static final long READ_MILLIS = 1700;
  private static final long STATUS_MILLIS = 1000;

  private final Journal journal;
  private final Claim claim;
  private final AttemptFiles files;
  private final Exchange exchange;
  private final Host host;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final long started = Ticker.SYSTEM.elapsed();
  private final Fields reported = new Fields();
  private long lastBeat = started;
  private long lastRead = started;
  private long nextStatus = started;
  private Progress savedStatus = Progress.NONE;
  private String savedCheckpoint = "";

  Keeper(Journal journal, Claim claim, Exchange exchange, Host host) {
    this.journal = journal;
    this.claim = claim;
    this.files = journal.files(claim);
    this.exchange = exchange;
    this.host = host;
  }

  void start() {
    Threads.spawn("keeper", this::run);
  }

  private void run() {
    try {
      for (long wait = TICK_MILLIS; !closed.await(wait, MILLISECONDS); ) {
        try {
          tick(Ticker.SYSTEM.elapsed());
          wait = TICK_MILLIS;
        } catch (IOException | YarnAppException e) {
          Log.warn("Cannot keep the record of " + journal.known().id, e);
          wait = STATUS_MILLIS;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void tick(long now) throws IOException {
    if (now - lastBeat >= journal.known().silence / 4) {
      files.beat(System.currentTimeMillis());
      lastBeat = now;
    }
    // A young program is the likeliest to be cancelled.
    if (now - lastRead >= (now - started < 3000 ? 250 : READ_MILLIS)) {
      journal.read();
      lastRead = now;
    }
    saveCheckpoint();
    if (now >= nextStatus) {
      nextStatus = now + (saveStatus() ? STATUS_MILLIS : 100);
    }
  }

  private void saveCheckpoint() throws IOException {
    Fields request = exchange.read(Exchange.CHECKPOINT);
    String number = request.optional("number").orElse("");
    if (!number.isEmpty() && !number.equals(savedCheckpoint)) {
      files.saveCheckpoint(request.text("value"));
      // A successor reads the checkpoint only after this attempt's end is in the journal.
      boolean counts = journal.read().isOpen(claim);
      exchange.send(Exchange.RECEIPT, new Fields().put("number", number).put("saved", counts));
      savedCheckpoint = number;
    }
  }

  /** Returns all that the program has reported, even if the node has removed the file since. */
  Fields lastReport() {
    synchronized (reported) {
      try {
        reported.putAll(exchange.read(Exchange.REPORT));
      } catch (IOException e) {
        Log.warn("Cannot read the program's report", e);
      }
      return new Fields().putAll(reported);
    }
  }

  private synchronized boolean saveStatus() throws IOException {
    Progress status = Progress.of(lastReport());
    if (status.isSameAs(savedStatus)) {
      return false;
    }
    host.progress(status.fraction);
    files.saveProgress(status);
    savedStatus = status;
    return true;
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      saveStatus();
    } catch (IOException e) {
      Log.warn("Cannot save the program's last status", e);
    }
  }
}
