package io.yarnapp.hadoop.security;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;

/**
 * When a set of tokens was issued and when it ends, in milliseconds of the issuer's time of day.
 */
public final class TokenLifetime {
  /**
   * The start of the names under which lifetimes travel with their tokens. A node may lack the
   * classes that read a token's own dates.
   */
  private static final String KEY = "yarnapp-lifetime.";

  private static final long STORING_MILLIS = 60_000;
  private static final long MAX_PERIOD_MILLIS = 3_600_000;

  private final long issued;
  public final long ends;

  /** How long a token lasts that a container fetches: nobody renews it. */
  private final long unrenewed;

  TokenLifetime(long issued, long ends, long renewInterval) {
    this.issued = issued;
    this.ends = ends;
    this.unrenewed = Math.min(ends - issued, renewInterval);
  }

  /** Returns the lifetime of tokens that a container has fetched at this time. */
  public TokenLifetime refreshedAt(long now) {
    return new TokenLifetime(now, now + unrenewed, unrenewed);
  }

  /** Returns after how long tokens are replaced. */
  public long period() {
    return Math.min(MAX_PERIOD_MILLIS, unrenewed / 4);
  }

  public double spent(long now) {
    return (double) (now - issued) / (ends - issued);
  }

  public boolean isRefreshDue(long now) {
    return now >= issued + period();
  }

  /** Returns when a program has to be stopped for its outcome still to be stored. */
  public long deadline(Duration gracePeriod) {
    return ends - Math.min(gracePeriod.toMillis() + STORING_MILLIS, (ends - issued) / 3);
  }

  /** Returns the lifetime of each provider's tokens, by its name. */
  public static Map<String, TokenLifetime> allIn(Credentials credentials) {
    Map<String, TokenLifetime> all = new TreeMap<>();
    credentials
        .getSecretKeyMap()
        .forEach((key, bytes) -> {
          if (key.toString().startsWith(KEY)) {
            ByteBuffer numbers = ByteBuffer.wrap(bytes);
            all.put(
                key.toString().substring(KEY.length()),
                new TokenLifetime(numbers.getLong(), numbers.getLong(), numbers.getLong()));
          }
        });
    return all;
  }

  public void addTo(Credentials credentials, String provider) {
    credentials.addSecretKey(
        new Text(KEY + provider),
        ByteBuffer.allocate(3 * Long.BYTES)
            .putLong(issued)
            .putLong(ends)
            .putLong(unrenewed)
            .array());
  }

  /** Returns the lifetime of two sets of tokens together. */
  TokenLifetime and(TokenLifetime other) {
    return new TokenLifetime(
        ends <= other.ends ? issued : other.issued,
        Math.min(ends, other.ends),
        Math.min(unrenewed, other.unrenewed));
  }
}
