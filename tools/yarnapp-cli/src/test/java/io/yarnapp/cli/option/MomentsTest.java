package io.yarnapp.cli.option;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MomentsTest {
  private static final Clock BERLIN =
      Clock.fixed(Instant.parse("2027-01-04T08:00:00Z"), ZoneId.of("Europe/Berlin"));

  @ParameterizedTest
  @CsvSource({
    "12h,false,2027-01-03T20:00:00Z",
    "2027-01-03,false,2027-01-02T23:00:00Z",
    "2027-01-03,true,2027-01-03T23:00:00Z",
    "2027-01-03 22:00,true,2027-01-03T21:00:00Z",
    "2027-01-03T22:00:05Z,false,2027-01-03T22:00:05Z",
    "2027-01-03T22:00-05:00,false,2027-01-04T03:00:00Z"
  })
  void readsAgesDatesAndTimes(String text, boolean endOfDay, Instant moment) {
    assertThat(Moments.parse(text, endOfDay, BERLIN)).isEqualTo(moment);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "12", "yesterday", "2027-02-30", "2027-01-03T25:00"})
  void refusesAnythingElseWithExamples(String text) {
    assertThatThrownBy(() -> Moments.parse(text, false, BERLIN))
        .hasMessageContainingAll("12h", "\"" + text + "\"");
  }
}
