package io.yarnapp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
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

  @Property(seed = "3", tries = 300)
  void fieldsAndTheJdksPropertiesReadEachOther(
      @ForAll("awkward") String name, @ForAll("awkward") String value) throws IOException {
    Properties theirs = new Properties();
    theirs.load(new ByteArrayInputStream(new Fields().put(name, value).toBytes()));
    assertThat(theirs).isEqualTo(Map.of(name, value));

    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    theirs.store(stored, null);
    assertThat(Fields.parse(stored.toByteArray()).text(name)).isEqualTo(value);
  }

  @Provide
  Arbitrary<String> awkward() {
    return Arbitraries.strings().withChars(" \t\n\r\f\\=:#!.unt0é微\0\ud800").ofMaxLength(8);
  }

  @Test
  void fileErrorsAreSaidInWordsAndOnOneLine() {
    assertThat(Texts.cause(new AccessDeniedException("/a\nb")))
        .isEqualTo("permission denied: /a b");
    assertThat(Texts.cause(new FileSystemLoopException("/up")))
        .isEqualTo("a link leads back to a folder that holds it: /up");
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
