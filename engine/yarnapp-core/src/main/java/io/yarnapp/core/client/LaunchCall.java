package io.yarnapp.core.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.UploadListener;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.record.Journal;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * Runs a {@link RunLaunch} on a thread of its own, so that the caller's deadlines and interrupts
 * hold while a server hangs. The caller's listener still runs on the caller's thread.
 */
final class LaunchCall {
  private static final long TICK_MILLIS = 100;

  /** How long an interrupted launch may take to tidy up. */
  private static final long TIDYING_MILLIS = 5000;

  private final BlockingQueue<FutureTask<?>> errands = new LinkedBlockingQueue<>();
  private final long began = Ticker.SYSTEM.elapsed();
  private final ServerProbe store;
  private final ServerProbe platform;
  private final long patience;
  private final long startTimeout;
  private final Consumer<String> notices;
  private boolean noticeGiven;
  private volatile boolean callerLeft;

  LaunchCall(LauncherParts parts, AppSpec spec, Consumer<String> notices) {
    this.store = ServerProbe.of(parts.store);
    this.platform = new ServerProbe("The ResourceManager", parts.dispatcher::live);
    this.patience = parts.timings.patience.toMillis();
    this.startTimeout = spec.startTimeout().map(Duration::toMillis).orElse(Long.MAX_VALUE);
    this.notices = notices;
  }

  /** Returns the listener to give to the launch. It also ends an upload that has taken too long. */
  UploadListener relayTo(UploadListener listener) {
    return (sent, total) -> {
      if (waited() > Math.max(startTimeout, DispatchReport.ASKING_MILLIS)) {
        throw new Refusal("its start timeout passed while its files were being uploaded");
      }
      FutureTask<Boolean> errand = new FutureTask<>(() -> listener.uploaded(sent, total), true);
      errands.add(errand);
      try {
        if (callerLeft) {
          throw new InterruptedException();
        }
        Threads.join(errand);
      } catch (IOException | InterruptedException e) {
        throw new Refusal("the launch was interrupted", e);
      }
    };
  }

  Journal run(RunLaunch launching) {
    if (Thread.currentThread().isInterrupted()) {
      throw launching.abandon("the launch was interrupted");
    }
    FutureTask<Journal> launch =
        new FutureTask<Journal>(launching::launch) {
          @Override
          protected void done() {
            errands.add(new FutureTask<>(() -> true));
          }
        };
    Thread worker = Threads.named("launch").newThread(launch);
    worker.start();
    try {
      while (!launch.isDone()) {
        FutureTask<?> errand = errands.poll(TICK_MILLIS, MILLISECONDS);
        Optional<String> hang = errand == null ? hang() : Optional.empty();
        if (hang.isPresent()) {
          LaunchException failure = launching.abandon(hang.get());
          stop(worker);
          throw failure;
        } else if (errand != null) {
          errand.run();
        }
      }
      return resultOf(launch, launching);
    } catch (InterruptedException e) {
      stop(worker);
      try {
        return afterInterrupt(launch, launching);
      } finally {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Hadoop's streams can swallow an interrupt, and nobody would run the worker's next errand. */
  private void stop(Thread worker) {
    callerLeft = true;
    worker.interrupt();
  }

  private static Journal afterInterrupt(Future<Journal> launch, RunLaunch launching) {
    try {
      if (Threads.endsWithin(TIDYING_MILLIS, launch)) {
        return resultOf(launch, launching);
      }
    } catch (InterruptedException again) {
      // The caller will not wait even that long.
    }
    throw launching.abandon("the launch was interrupted");
  }

  private static Journal resultOf(Future<Journal> launch, RunLaunch launching)
      throws InterruptedException {
    try {
      return Threads.join(launch);
    } catch (IOException e) {
      throw launching.failure(Texts.cause(e), e);
    }
  }

  /**
   * Returns why the launch has to be given up, if it has. A server must be silent, not just slow.
   */
  private Optional<String> hang() {
    long silent = store.silentMillis();
    boolean overdue = waited() >= startTimeout;
    if (silent >= DispatchReport.ASKING_MILLIS) {
      if (overdue || silent >= patience) {
        return Optional.of(store.complaint());
      }
      if (!noticeGiven) {
        noticeGiven = true;
        notices.accept(store.complaint() + "; still waiting");
      }
    }
    boolean platformHangs =
        startTimeout != Long.MAX_VALUE && platform.silentMillis() >= DispatchReport.ASKING_MILLIS;
    return overdue && platformHangs ? Optional.of(platform.complaint()) : Optional.empty();
  }

  private long waited() {
    return Ticker.SYSTEM.elapsed() - began;
  }
}
