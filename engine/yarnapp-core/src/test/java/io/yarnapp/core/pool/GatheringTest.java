package io.yarnapp.core.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.Ticker;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GatheringTest implements Ticker {
  private final Gathering gathering = new Gathering(1, new Random(1), this);
  private long now;

  @Override
  public long elapsed() {
    return now;
  }

  /** Returns for how many seconds it keeps this many of four containers, up to an hour. */
  private int secondsOfHolding(int containers) {
    int seconds = 0;
    for (gathering.holds(containers, 4); !gathering.isStandingBack() && seconds < 3600; seconds++) {
      now += 1000;
      gathering.holds(containers, 4);
    }
    now += 8000;
    gathering.holds(0, 4);
    return seconds;
  }

  @Test
  void aPartIsGivenBackEverLaterAndAtLastTheMastersOwnContainer() {
    assertThat(secondsOfHolding(2)).isBetween(10, 20);
    assertThat(secondsOfHolding(2)).isBetween(20, 40);
    assertThat(gathering.makesRoom()).isFalse();
    assertThat(secondsOfHolding(2)).isBetween(30, 60);
    assertThat(gathering.makesRoom()).isTrue();
  }

  @Test
  void allOrNothingIsKept() {
    assertThat(secondsOfHolding(0)).isEqualTo(3600);
    assertThat(secondsOfHolding(4)).isEqualTo(3600);
  }
}
