package io.yarnapp.hadoop.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Random;
import org.apache.hadoop.security.Credentials;
import org.junit.jupiter.api.Test;

class TokenLifetimeTest {
  private static final long MINUTE = 60_000;
  private static final long DAY = 24 * 60 * MINUTE;
  private static final Duration GRACE = Duration.ofMinutes(2);

  @Test
  void aProgramStopsInTimeToTidyUpAndStoreItsOutcomeButGetsTwoThirdsOfAShortLifetime() {
    assertThat(new TokenLifetime(0, 7 * DAY, DAY).deadline(GRACE)).isEqualTo(7 * DAY - 3 * MINUTE);
    assertThat(new TokenLifetime(0, 3 * MINUTE, DAY).deadline(GRACE)).isEqualTo(2 * MINUTE);
  }

  @Test
  void tokensThatAContainerFetchesLastOnlyUntilTheirFirstRenewal() {
    assertThat(new TokenLifetime(0, 7 * DAY, DAY).refreshedAt(5 * DAY).ends).isEqualTo(6 * DAY);
  }

  @Test
  void aRefreshIsAlwaysDueBeforeTheDeadline() {
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      TokenLifetime lifetime =
          new TokenLifetime(0, 1000 + random.nextLong(7 * DAY), 1000 + random.nextLong(DAY))
              .refreshedAt(DAY);

      assertThat(lifetime.isRefreshDue(DAY)).isFalse();
      assertThat(lifetime.isRefreshDue(lifetime.deadline(GRACE) - lifetime.period())).isTrue();
    }
  }

  @Test
  void theEarlierOfTwoEndsCountsAndTravelsWithTheTokens() {
    Credentials tokens = new Credentials();
    new TokenLifetime(0, 7 * DAY, DAY)
        .and(new TokenLifetime(MINUTE, 2 * DAY, 3 * DAY))
        .addTo(tokens, "both");

    TokenLifetime read = TokenLifetime.allIn(DelegationTokens.delegable(tokens)).get("both");

    assertThat(read.ends).isEqualTo(2 * DAY);
    assertThat(read.refreshedAt(5 * DAY).ends).isEqualTo(6 * DAY);
  }
}
