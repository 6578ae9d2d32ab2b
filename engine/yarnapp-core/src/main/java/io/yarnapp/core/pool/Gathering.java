package io.yarnapp.core.pool;

import io.yarnapp.core.Ticker;
import java.util.Random;

/**
 * Decides when a group that has only some of its containers gives them back. YARN has no gang
 * scheduling, so two groups could each hold what the other lacks. The waits are random, so that one
 * gives way first.
 */
final class Gathering {
  private static final int PATIENCE_MILLIS = 10_000;
  private static final int PAUSE_MILLIS = 4000;

  /** What the other group lacks may be this one's master's container. */
  private static final int TRIES_OF_ONE_MASTER = 3;

  /**
   * On a busy cluster containers come slowly, so each try waits longer, up to this many times the
   * first.
   */
  private static final int MAX_PATIENCE = 30;

  private final Random random;
  private final Ticker ticker;
  private final int earlierTries;
  private int tries;
  private int held;
  private long giveWayAt = Long.MAX_VALUE;
  private long askAgainAt = Long.MIN_VALUE;

  Gathering(int master, Random random, Ticker ticker) {
    this.random = random;
    this.ticker = ticker;
    earlierTries = (master - 1) * TRIES_OF_ONE_MASTER;
  }

  /** Hears, again and again, how many containers a group has while none of its instances runs. */
  void holds(int containers, int needed) {
    long now = ticker.elapsed();
    if (containers == 0 || containers >= needed || isStandingBack()) {
      giveWayAt = Long.MAX_VALUE;
    } else if (containers > held || giveWayAt == Long.MAX_VALUE) {
      giveWayAt =
          now + Math.min(MAX_PATIENCE, earlierTries + tries + 1) * upToDouble(PATIENCE_MILLIS);
    } else if (now >= giveWayAt) {
      tries++;
      askAgainAt = now + upToDouble(PAUSE_MILLIS);
    }
    held = containers;
  }

  boolean isStandingBack() {
    return ticker.elapsed() < askAgainAt;
  }

  /**
   * Returns whether the master should end, for the platform to start another when there is room.
   */
  boolean makesRoom() {
    return tries >= TRIES_OF_ONE_MASTER;
  }

  private long upToDouble(int millis) {
    return (long) millis + random.nextInt(millis);
  }
}
