package io.yarnapp.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.core.Ticker;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class SharedAnswersTest {
  private final AtomicLong time = new AtomicLong();
  private final AtomicInteger readings = new AtomicInteger();
  private final SharedAnswers answers =
      new SharedAnswers(
          new Ticker() {
            @Override
            public long elapsed() {
              return time.get();
            }
          });

  private int readingsFor(int pages) throws IOException {
    readings.set(0);
    for (int question = 0; question < 20 * pages; question++) {
      answers.get("runs", () -> new com.google.gson.JsonPrimitive(readings.incrementAndGet()));
      time.addAndGet(1000 / pages);
    }
    return readings.get();
  }

  @Test
  void tenPagesCostAsMuchAsTwo() throws IOException {
    assertThat(readingsFor(10)).isEqualTo(readingsFor(2)).isEqualTo(10);
  }
}
