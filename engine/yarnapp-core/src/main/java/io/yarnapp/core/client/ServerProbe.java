package io.yarnapp.core.client;

import io.yarnapp.core.Durations;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Store;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Asks a server the same small question again and again, to tell a slow call from a hung one. */
final class ServerProbe {
  private static final long INTERVAL_MILLIS = 500;

  private final String server;
  private final Callable<?> question;
  private volatile long answeredAt = Ticker.SYSTEM.elapsed();
  private long askedAt = answeredAt;
  private @Nullable Future<?> asking;

  ServerProbe(String server, Callable<?> question) {
    this.server = server;
    this.question = question;
  }

  static ServerProbe of(Store store) {
    return new ServerProbe(store.server(), () -> store.stat(""));
  }

  /** Asks if that is due, and returns for how long there has been no answer. It never waits. */
  long silentMillis() {
    long now = Ticker.SYSTEM.elapsed();
    if (now - askedAt >= INTERVAL_MILLIS && (asking == null || asking.isDone())) {
      askedAt = now;
      asking = Threads.submit(this::ask);
    }
    return now - answeredAt;
  }

  private boolean ask() throws Exception {
    question.call();
    answeredAt = Ticker.SYSTEM.elapsed();
    return true;
  }

  String complaint() {
    return complaint(server, Ticker.SYSTEM.elapsed() - answeredAt);
  }

  static String complaint(String server, long silentMillis) {
    return server
        + " has not answered for "
        + Durations.format(Duration.ofSeconds(Math.max(1, silentMillis / 1000)));
  }
}
