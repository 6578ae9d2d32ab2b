package io.yarnapp.core.pool;

import io.yarnapp.core.Ticker;
import java.util.concurrent.Semaphore;

/**
 * The waiting of a master or a worker, which a hint or other news cuts short. Hints that bring no
 * work are heard ever later, so that a flood of them does not reach the store.
 */
public final class Wakeups {
  /** The topic of all hints for masters and workers. */
  static final String TOPIC = "";

  private static final int FREE_FALSE_ALARMS = 8;
  private static final long MAX_DEAFNESS_MILLIS = 1000;

  private final Semaphore news = new Semaphore(0);
  private final Ticker ticker;
  private int falseAlarms;

  public Wakeups(Hints hints, Ticker ticker) {
    this.ticker = ticker;
    hints.listen(TOPIC, this::wake);
  }

  /** Any thread may call it. */
  public void wake() {
    if (news.availablePermits() == 0) {
      news.release();
    }
  }

  /** Returns whether it was woken before this time had passed. */
  boolean await(long millis) throws InterruptedException {
    if (falseAlarms > FREE_FALSE_ALARMS) {
      ticker.sleep(
          Math.min(MAX_DEAFNESS_MILLIS, 1L << Math.min(20, falseAlarms - FREE_FALSE_ALARMS)));
    }
    boolean woken = ticker.await(news, millis);
    falseAlarms = woken ? Math.min(100, falseAlarms + 1) : 0;
    return woken;
  }

  void foundWork() {
    falseAlarms = 0;
  }
}
