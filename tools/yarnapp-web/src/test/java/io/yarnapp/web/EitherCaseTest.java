package io.yarnapp.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;

class EitherCaseTest {
  private static final int[] LETTERS = "aAzZEQ@[`{\\.(öÖжЖ語😀\n".codePoints().toArray();

  @Test
  void theFirstMatchIsWhereTheLowerCaseTextsHaveIt() {
    Random random = new Random(1);
    int matches = 0;
    for (int round = 0; round < 2000; round++) {
      String output = text(random, 300);
      String wanted = text(random, 1 + random.nextInt(5));
      int expected = output.toLowerCase(Locale.ROOT).indexOf(wanted.toLowerCase(Locale.ROOT));

      Matcher match = EitherCase.find(wanted, output.getBytes(UTF_8));

      assertThat(match.find()).as(wanted).isEqualTo(expected >= 0);
      if (expected >= 0) {
        matches++;
        assertThat(match.start()).isEqualTo(output.substring(0, expected).getBytes(UTF_8).length);
      }
    }
    assertThat(matches).isBetween(500, 1500);
  }

  private static String text(Random random, int length) {
    return new String(
        random.ints(length, 0, LETTERS.length).map(i -> LETTERS[i]).toArray(), 0, length);
  }
}
