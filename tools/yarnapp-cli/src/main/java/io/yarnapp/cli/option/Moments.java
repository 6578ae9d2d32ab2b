package io.yarnapp.cli.option;

import io.yarnapp.core.Durations;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;

/** Reads a moment as people write it. */
final class Moments {
  private Moments() {}

  /** Takes a time ago, a date, or a date and time with an offset or in the clock's zone. */
  static Instant parse(String text, boolean endOfDay, Clock clock) {
    String iso = text.trim().replaceFirst("^(\\S{10}) ", "$1T");
    try {
      if (!iso.matches("\\d{4}-.*")) {
        return clock.instant().minus(Durations.parse(text));
      } else if (!iso.contains("T")) {
        return LocalDate.parse(iso)
            .plusDays(endOfDay ? 1 : 0)
            .atStartOfDay(clock.getZone())
            .toInstant();
      }
      return iso.matches(".*T.*[Z+-].*")
          ? OffsetDateTime.parse(iso).toInstant()
          : LocalDateTime.parse(iso).atZone(clock.getZone()).toInstant();
    } catch (DateTimeParseException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--since and --until take a time ago, a date or both a date and a time, such as 12h, 2027-01-03 or 2027-01-03T22:00: \""
              + text
              + "\"",
          e);
    }
  }
}
