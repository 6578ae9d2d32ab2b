package io.yarnapp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextPropertiesTest {
  @Property(seed = "1", tries = 300)
  void fieldsKeepAnyText(@ForAll char[] name, @ForAll char[] value) throws IOException {
    Map<String, String> map = Map.of(new String(name), new String(value));

    assertThat(Fields.parse(new Fields().putMap("m", map).toBytes()).map("m")).isEqualTo(map);
  }

  @Property(seed = "2")
  void durationsReadWhatTheyWrite(@ForAll @LongRange(max = 1L << 45) long millis) {
    assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis)))).hasMillis(millis);
  }

  @ParameterizedTest
  @CsvSource({"90s,90000", "1H30M,5400000", "1h 30m,5400000", "1.5h,5400000", "250ms,250", "0,0"})
  void readsDurationsAsPeopleTypeThem(String text, long millis) {
    assertThat(Durations.parse(text)).hasMillis(millis);
  }

  @ParameterizedTest
  @ValueSource(strings = {"30", "", "-1s", "1h30", "soon"})
  void refusesADurationWithoutUnits(String text) {
    assertThatThrownBy(() -> Durations.parse(text))
        .hasMessageContainingAll("90s", "\"" + text + "\"");
  }

  @Test
  void keysThatDifferOnlyInALoneSurrogateDiffer() {
    assertThat(Hashes.sha256("\ud800")).isNotEqualTo(Hashes.sha256("\ud801"));
  }
}
