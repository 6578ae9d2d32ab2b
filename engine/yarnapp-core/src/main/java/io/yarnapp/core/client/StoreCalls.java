package io.yarnapp.core.client;

import io.yarnapp.core.Durations;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;

/** Gives deadlines to work on the store. A NameNode that hangs would hold a call for minutes. */
final class StoreCalls {
  static final long UNLIMITED = Long.MAX_VALUE;

  /** Work of any length is given up when the store has answered nothing for this long. */
  private static final long SILENCE_MILLIS = 10_000;

  private static final long NOTICEABLE_MILLIS = 1500;
  private static final long TICK_MILLIS = 100;

  private final Store store;

  StoreCalls(Store store) {
    this.store = store;
  }

  /** Runs the work on another thread, and leaves it going if it has to give up. */
  <T> T within(long millis, Callable<T> work) throws IOException {
    long began = Ticker.SYSTEM.elapsed();
    Future<T> task = Threads.submit(work);
    ServerProbe probe = ServerProbe.of(store);
    try {
      while (!Threads.endsWithin(TICK_MILLIS, task)) {
        long silent = probe.silentMillis();
        if (silent >= SILENCE_MILLIS || Ticker.SYSTEM.elapsed() - began >= millis) {
          throw new SocketTimeoutException(
              silent >= NOTICEABLE_MILLIS
                  ? probe.complaint()
                  : "no answer within " + Durations.format(Duration.ofMillis(millis)));
        }
      }
      return Threads.join(task);
    } catch (InterruptedException e) {
      throw Threads.interrupted("interrupted; the call itself goes on");
    }
  }
}
