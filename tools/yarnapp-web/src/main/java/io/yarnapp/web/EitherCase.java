package io.yarnapp.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds a text in UTF-8 bytes, whatever the case of its letters. */
final class EitherCase {
  private EitherCase() {}

  /** Returns a matcher whose positions are those of the bytes. */
  static Matcher find(String text, byte[] bytes) {
    String pattern = text.codePoints().mapToObj(EitherCase::patternOf).collect(joining());
    return Pattern.compile(pattern).matcher(inLowerAscii(bytes));
  }

  private static String patternOf(int letter) {
    List<String> forms =
        IntStream.of(letter, Character.toLowerCase(letter), Character.toUpperCase(letter))
            .mapToObj(form -> new String(Character.toChars(form)).getBytes(UTF_8))
            .map(form -> Pattern.quote(inLowerAscii(form)))
            .distinct()
            .collect(toList());
    return forms.size() == 1 ? forms.get(0) : "(?:" + String.join("|", forms) + ")";
  }

  /** A pattern that ignores case would be tried at every byte, where a plain one skips ahead. */
  private static String inLowerAscii(byte[] bytes) {
    byte[] lower = bytes.clone();
    for (int at = 0; at < lower.length; at++) {
      if (lower[at] >= 'A' && lower[at] <= 'Z') {
        lower[at] = (byte) (lower[at] - 'A' + 'a');
      }
    }
    return new String(lower, ISO_8859_1);
  }
}
