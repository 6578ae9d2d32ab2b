package io.yarnapp.core.program;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.record.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps the program's report, and writes progress at most ten times a second. */
final class Reporter implements Runnable {
  private static final int MAX_TRACE = 64 << 10;

  private final Exchange exchange;
  private final Fields report = new Fields();
  private final AtomicBoolean due = new AtomicBoolean();
  private volatile double progress;
  private volatile @Nullable String line;

  Reporter(Exchange exchange) {
    this.exchange = exchange;
  }

  void progress(double fraction) {
    progress = fraction;
    sendSoon();
  }

  void line(String text) {
    line = text;
    sendSoon();
  }

  void failure(Throwable thrown, String className) {
    if (thrown instanceof Refusal) {
      System.err.println("yarnapp: " + thrown.getMessage());
      send(new Fields().put("problem", thrown.getMessage()));
      return;
    }
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    System.err.print("Exception in thread \"main\" " + trace);
    String message = thrown.getMessage();
    send(
        new Fields()
            .put("failure.class", thrown.getClass().getName())
            .put("failure.message", message == null ? "" : Texts.start(message, MAX_TRACE))
            .put("failure.trace", Texts.start(trace.toString(), MAX_TRACE))
            .put("problem", EntryPoint.explain(className, thrown)));
  }

  /** Adds fields and writes the report now, so that it survives {@code Runtime.halt}. */
  synchronized void send(Fields more) {
    report.putAll(more).putAll(new Progress(progress, line).toFields());
    // An interrupt is the program's own business, and must not cost it its report.
    boolean interrupted = Thread.interrupted();
    try {
      exchange.send(Exchange.REPORT, report);
    } catch (IOException e) {
      throw new YarnAppException("Cannot report to the supervisor: " + Texts.cause(e), e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Writes the report if progress or the status line has changed. */
  @Override
  public synchronized void run() {
    if (due.getAndSet(false)) {
      send(new Fields());
    }
  }

  private void sendSoon() {
    if (due.get() || due.getAndSet(true)) {
      return;
    }
    Thread later =
        new Thread(
            new Runnable() {
              @Override
              public void run() {
                LockSupport.parkNanos(100_000_000);
                Reporter.this.run();
              }
            },
            "yarnapp-report");
    later.setDaemon(true);
    later.start();
  }
}
