package io.yarnapp.cli.console;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunStatus;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Threads;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.core.record.RunRecord;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;

/** Tells a person how a run is going: a live line on a terminal, a few plain lines in a pipe. */
public final class ProgressPrinter {
  private static final long LIVE_MILLIS = 500;
  private static final long PIPE_MILLIS = 5000;

  private final Terminal terminal;
  private final boolean quiet;
  private final CountDownLatch ended = new CountDownLatch(1);
  private String lastReason = "";

  public ProgressPrinter(Terminal terminal, boolean quiet) {
    this.terminal = terminal;
    this.quiet = quiet;
    if (quiet) {
      terminal.endLiveLine();
    }
  }

  public void connecting() {
    terminal.show("Launching");
  }

  public void uploaded(long sent, long total) {
    terminal.show(
        sent < total
            ? String.format(
                Locale.ROOT, "Uploading %.1f of %.1f MiB", sent / 0x1p20, total / 0x1p20)
            : "Submitting");
  }

  public void launched(Run run) {
    if (quiet) {
      return;
    }
    if (!run.attached()) {
      RunRecord record = ((RunHandle) run).record();
      int kept = record.inheritance().instances().cardinality();
      terminal.note(
          "Launched run "
              + run.id()
              + (kept == 0
                  ? ""
                  : " for "
                      + (record.spec().instances() - kept)
                      + " of "
                      + record.spec().instances()
                      + " instances; the others succeeded earlier, and their stored output is shown too"));
    } else if (((RunHandle) run).record().finished()) {
      terminal.note(
          "The key's run "
              + run.id()
              + " has ended, so nothing is started and its stored outcome stands (see --rerun)");
    } else {
      terminal.note("Attached to the key's run " + run.id());
    }
  }

  /** Reports on the run until it has {@link #ended}, on a thread that never delays the outcome. */
  public void watch(Run run) {
    if (!quiet) {
      Threads.spawn("progress", () -> poll(run));
    }
  }

  public synchronized void ended(Run run, Outcome outcome) {
    ended.countDown();
    terminal.endLiveLine();
    if (!quiet || !RunTexts.isPlainSuccess(outcome)) {
      terminal.note(RunTexts.ending(run.id(), outcome));
    }
  }

  private void poll(Run run) {
    try {
      while (!ended.await(terminal.isLive() ? LIVE_MILLIS : PIPE_MILLIS, MILLISECONDS)) {
        try {
          tell(run.status());
        } catch (YarnAppException e) {
          terminal.show(String.valueOf(e.getMessage()));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void tell(RunStatus status) {
    String reason = status.waitingFor().orElse("");
    if (terminal.isLive()) {
      terminal.show(RunTexts.liveLine(status));
    } else if (ended.getCount() > 0 && !reason.isEmpty() && !reason.equals(lastReason)) {
      terminal.note(reason);
      lastReason = reason;
    }
  }
}
