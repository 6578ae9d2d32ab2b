package io.yarnapp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizeTest {
  @ParameterizedTest
  @ValueSource(strings = {"2g", "2G", "2gb", "2Gi", "2 GiB", "2048m", " 2097152k ", "2147483648b"})
  void readsSizesAsPeopleTypeThem(String text) {
    assertThat(Size.parse(text)).isEqualTo(Size.ofGibibytes(2));
  }

  @Test
  void readsFractions() {
    assertThat(Size.parse("1.5g")).isEqualTo(Size.ofMebibytes(1536));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2048", "", "g", "-1g", "2x", "2gg", "1,5g", "1e3m"})
  void refusesOtherFormsAndShowsTheRightOnes(String text) {
    assertThatThrownBy(() -> Size.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("512m or 2g")
        .hasMessageEndingWith("\"" + text + "\"");
  }

  @Test
  void refusesSizesThatWouldOverflowOrAreNegative() {
    assertThatThrownBy(() -> Size.parse("999999999999t")).hasMessageContaining("too large");
    assertThatThrownBy(() -> Size.ofBytes(-1)).hasMessageContaining("negative");
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 1", "1048576, 1", "1048577, 2"})
  void roundsMebibytesUp(long bytes, long mebibytes) {
    assertThat(Size.ofBytes(bytes).mebibytes()).isEqualTo(mebibytes);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0 B",
    "1025, 1025 B",
    "1024, 1 KiB",
    "1610612736, 1536 MiB",
    "1125899906842624, 1024 TiB"
  })
  void printsTheLargestExactUnitAndReadsItBack(long bytes, String text) {
    assertThat(Size.ofBytes(bytes)).hasToString(text).isEqualTo(Size.parse(text));
    assertThat(Size.ofBytes(bytes)).hasSameHashCodeAs(Size.parse(text));
  }
}
