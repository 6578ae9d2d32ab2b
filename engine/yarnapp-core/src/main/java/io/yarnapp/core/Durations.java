package io.yarnapp.core;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people type and read them. */
public final class Durations {
  private static final Pattern PART = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|m|h|d) ?");
  private static final List<String> UNITS = Arrays.asList("d", "h", "m", "s", "ms");
  private static final long[] MILLIS = {86_400_000, 3_600_000, 60_000, 1000, 1};

  private Durations() {}

  /** Reads {@code 90s}, {@code 1.5h} or {@code 1h30m}; refuses a bare number other than 0. */
  public static Duration parse(String text) {
    String plain = text.trim().toLowerCase(Locale.ROOT);
    Matcher part = PART.matcher(plain.equals("0") ? "0s" : plain);
    long millis = 0;
    do {
      if (!part.lookingAt()) {
        throw new IllegalArgumentException(
            "A duration has up to 9 digits before each of the units ms, s, m, h and d, such as 500ms, 90s, 5m, 1h30m or 7d: \""
                + text
                + "\"");
      }
      millis +=
          Math.round(Double.parseDouble(part.group(1)) * MILLIS[UNITS.indexOf(part.group(2))]);
      part.region(part.end(), part.regionEnd());
    } while (part.regionStart() < part.regionEnd());
    return Duration.ofMillis(millis);
  }

  /** Writes a form that {@link #parse} reads, such as {@code 1h30m}. */
  public static String format(Duration duration) {
    StringBuilder text = new StringBuilder();
    long left = duration.toMillis();
    for (int i = 0; i < MILLIS.length; i++) {
      if (left >= MILLIS[i]) {
        text.append(left / MILLIS[i]).append(UNITS.get(i));
        left %= MILLIS[i];
      }
    }
    return text.length() == 0 ? "0s" : text.toString();
  }
}
