package io.yarnapp.core.program;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.ProgramFailure;
import io.yarnapp.core.entry.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps the program's report, and writes progress at most ten times a second. */
final class ReportSender implements Runnable {
  private static final int MAX_TRACE = 64 << 10;

  /** A test's JVM may have one before a program starts on one of its threads. */
  private final Thread.@Nullable UncaughtExceptionHandler hostsHandler =
      Thread.getDefaultUncaughtExceptionHandler();

  private final MessageFolder messages;
  private final Map<String, String> results = new TreeMap<>();
  private @Nullable ProgramFailure failure;
  private @Nullable String problem;

  /** Not an AtomicBoolean, whose loading would slow the start of every program. */
  private final AtomicInteger due = new AtomicInteger();

  private volatile double progress;
  private volatile @Nullable String line;

  ReportSender(MessageFolder messages) {
    this.messages = messages;
  }

  void progress(double fraction) {
    progress = fraction;
    sendSoon();
  }

  void line(String text) {
    line = text;
    sendSoon();
  }

  synchronized void result(String name, String value) {
    results.put(name, value);
    send();
  }

  void failure(Throwable thrown, String className) {
    if (thrown instanceof Refusal) {
      System.err.println("yarnapp: " + thrown.getMessage());
      fail(null, thrown.getMessage());
      return;
    }
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));

    String message = thrown.getMessage();
    fail(
        new ProgramFailure(
            thrown.getClass().getName(),
            message == null ? "" : Texts.start(message, MAX_TRACE),
            Texts.start(trace.toString(), MAX_TRACE),
            rootCause(thrown)),
        EntryPoint.explain(className, thrown));
    // Spring Boot's handler, for one, has logged it already and may choose the exit code.
    Thread.UncaughtExceptionHandler handler = Thread.currentThread().getUncaughtExceptionHandler();
    if (handler instanceof ThreadGroup) {
      handler = Thread.getDefaultUncaughtExceptionHandler();
    }
    if (handler == null || handler.equals(hostsHandler)) {
      System.err.print("Exception in thread \"main\" " + trace);
    } else {
      tell(handler, thrown);
    }
  }

  /** As in the JVM, what a handler throws is ignored. */
  private static void tell(Thread.UncaughtExceptionHandler handler, Throwable thrown) {
    try {
      handler.uncaughtException(Thread.currentThread(), thrown);
    } catch (RuntimeException | Error e) {
      Log.recovered("The program's handler of exceptions has failed", e);
    }
  }

  private static String rootCause(Throwable thrown) {
    Throwable root = thrown;
    // Causes can go round in a circle.
    for (int depth = 0; root.getCause() != null && depth < 100; depth++) {
      root = root.getCause();
    }
    return thrown.getCause() == null ? "" : Texts.start(Texts.firstLine(root.toString()), 500);
  }

  private synchronized void fail(@Nullable ProgramFailure thrown, @Nullable String advice) {
    failure = thrown;
    problem = advice;
    send();
  }

  /** Writes the report now, so that it survives {@code Runtime.halt}. */
  private synchronized void send() {
    // An interrupt is the program's own business, and must not cost it its report.
    boolean interrupted = Thread.interrupted();
    try {
      messages.sendReport(
          ProgramReport.toFields(new Progress(progress, line), results, failure, problem));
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
    if (due.getAndSet(0) > 0) {
      send();
    }
  }

  private void sendSoon() {
    if (due.get() > 0 || due.getAndSet(1) > 0) {
      return;
    }
    Thread later =
        new Thread(
            new Runnable() {
              @Override
              public void run() {
                LockSupport.parkNanos(100_000_000);
                ReportSender.this.run();
              }
            },
            "yarnapp-report");
    later.setDaemon(true);
    later.start();
  }
}
