package io.yarnapp.hadoop.container;

import java.time.Duration;

/**
 * When a set of tokens was issued and when it ends, in milliseconds of the issuer's time of day.
 */
final class TokenLifetime {
  private static final long STORING_MILLIS = 60_000;
  private static final long MAX_PERIOD_MILLIS = 3_600_000;

  private final long issued;
  final long ends;

  /** How long a token lasts that a container fetches: nobody renews it. */
  private final long unrenewed;

  TokenLifetime(long issued, long ends, long renewInterval) {
    this.issued = issued;
    this.ends = ends;
    this.unrenewed = Math.min(ends - issued, renewInterval);
  }

  /** Returns the lifetime of tokens that a container has fetched at this time. */
  TokenLifetime refreshedAt(long now) {
    return new TokenLifetime(now, now + unrenewed, unrenewed);
  }

  /** Returns after how long tokens are replaced. */
  long period() {
    return Math.min(MAX_PERIOD_MILLIS, unrenewed / 4);
  }

  double spent(long now) {
    return (double) (now - issued) / (ends - issued);
  }

  boolean isRefreshDue(long now) {
    return now >= issued + period();
  }

  /** Returns when a program has to be stopped for its outcome still to be stored. */
  long deadline(Duration gracePeriod) {
    return ends - Math.min(gracePeriod.toMillis() + STORING_MILLIS, (ends - issued) / 3);
  }
}
