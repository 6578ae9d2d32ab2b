package io.yarnapp.cli.command;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.Terminal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Turns Ctrl-C or SIGTERM into a cancellation, whether it comes during the launch or after it. */
final class Cancellation {
  /** Beyond the grace period: time to see the request, flush the output and store the outcome. */
  private static final Duration MARGIN = Duration.ofSeconds(45);

  private final Terminal terminal;
  private final Duration patience;
  private final Thread launching = Thread.currentThread();
  private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
  private boolean launchEnded;

  Cancellation(Terminal terminal, Duration gracePeriod) {
    this.terminal = terminal;
    this.patience = gracePeriod.plus(MARGIN);
  }

  /** Called for each signal. Later ones change nothing: a scheduler may send several at once. */
  synchronized void request() {
    if (requested.complete(true) && !launchEnded) {
      launching.interrupt();
    }
  }

  boolean requested() {
    return requested.isDone();
  }

  /** Drops an interrupt that was meant for the launch. */
  synchronized void launchEnded() {
    launchEnded = true;
    Thread.interrupted();
  }

  /** Waits for the outcome, and cancels the run if a signal has come or comes first. */
  Outcome await(Run run) throws InterruptedException {
    try {
      CompletableFuture.anyOf(run.future(), requested).get();
      if (!requested()) {
        return run.await();
      }
      run.cancel();
      terminal.note("Cancelling run " + run.id());
      return run.await(patience);
    } catch (ExecutionException e) {
      throw new YarnAppException("Cannot follow run " + run.id() + ": " + e.getMessage(), e);
    } catch (TimeoutException e) {
      throw new YarnAppException(
          "The cancellation is recorded but has not taken effect yet. " + e.getMessage(), e);
    }
  }
}
