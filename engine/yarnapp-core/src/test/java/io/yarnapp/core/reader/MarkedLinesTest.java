package io.yarnapp.core.reader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MarkedLinesTest {
  @Test
  void anyPiecesOfAnyBytesGiveTheSameMarkedLines() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      StringBuilder written = new StringBuilder();
      int lineLength = List.of(3, 80, 40_000).get(seed % 3);
      for (int left = random.nextInt(4 * lineLength); left > 0; left--) {
        written.append(random.nextInt(lineLength) == 0 ? '\n' : (char) (11 + random.nextInt(245)));
      }
      byte[] bytes = written.toString().getBytes(ISO_8859_1);
      MarkedLines lines = new MarkedLines("[7] ");
      StringBuilder shown = new StringBuilder();

      for (int from = 0, to; from < bytes.length; from = to) {
        to = Math.min(bytes.length, from + 1 + random.nextInt(lineLength));
        shown.append(
            ISO_8859_1.decode(lines.add(1, Arrays.copyOfRange(bytes, from, to), to - from)));
        assertThat(lines.isWithinLine())
            .isEqualTo(!shown.isEmpty() && shown.charAt(shown.length() - 1) != '\n');
      }
      shown.append(ISO_8859_1.decode(lines.finish()));

      assertThat(shown.toString())
          .as("seed " + seed)
          .isEqualTo(written.toString().replaceAll("([^\n]*)\n|([^\n]+)", "[7] $1$2\n"));
    }
  }

  @Test
  void eachAttemptBeginsANewLine() {
    MarkedLines lines = new MarkedLines("[7] ");
    lines.add(1, new byte[] {'a'}, 1);

    assertThat(ISO_8859_1.decode(lines.add(2, new byte[] {'b', '\n'}, 2)).toString())
        .isEqualTo("[7] a\n[7] b\n");
  }
}
