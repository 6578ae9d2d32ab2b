package io.yarnapp;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An amount of memory or output. Units are powers of 1,024. */
public final class Size {
  private static final String UNITS = "bkmgt";
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?(?:b|([kmgt])(?:i?b|i)?)");

  private final long bytes;

  private Size(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("A size cannot be negative: " + bytes);
    }
    this.bytes = bytes;
  }

  /** Returns this many bytes. */
  public static Size ofBytes(long bytes) {
    return new Size(bytes);
  }

  /** Returns this many MiB. */
  public static Size ofMebibytes(long mebibytes) {
    return new Size(Math.multiplyExact(mebibytes, 1L << 20));
  }

  /** Returns this many GiB. */
  public static Size ofGibibytes(long gibibytes) {
    return new Size(Math.multiplyExact(gibibytes, 1L << 30));
  }

  /** Reads {@code 2g}, {@code 2G}, {@code 2048m} or {@code 1.5 GiB}; refuses a bare number. */
  public static Size parse(String text) {
    Matcher form = FORM.matcher(text.trim().toLowerCase(Locale.ROOT));
    if (!form.matches()) {
      throw new IllegalArgumentException(
          "A size needs a number and a unit, such as 512m or 2g: \"" + text + "\"");
    }
    int power = form.group(2) == null ? 0 : UNITS.indexOf(form.group(2));
    BigInteger bytes =
        new BigDecimal(form.group(1))
            .multiply(BigDecimal.valueOf(1L << (10 * power)))
            .toBigInteger();
    if (bytes.bitLength() > 60) {
      throw new IllegalArgumentException("The size is too large: \"" + text + "\"");
    }
    return new Size(bytes.longValue());
  }

  /** Returns the size in bytes. */
  public long bytes() {
    return bytes;
  }

  /** Returns the size in MiB, rounded up. */
  public long mebibytes() {
    return -Math.floorDiv(-bytes, 1L << 20);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Size && ((Size) other).bytes == bytes;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(bytes);
  }

  /** Returns the size in the largest unit that is exact, in a form that {@link #parse} reads. */
  @Override
  public String toString() {
    int power = bytes == 0 ? 0 : Math.min(4, Long.numberOfTrailingZeros(bytes) / 10);
    return (bytes >> (10 * power)) + (power == 0 ? " B" : " " + "KMGT".charAt(power - 1) + "iB");
  }
}
