package io.yarnapp.examples;

import io.yarnapp.AppContext;
import io.yarnapp.AppSpec;
import io.yarnapp.Rerun;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/**
 * Works through a range of dates, one instance for each. Launched again after a failure, it repeats
 * only the days that did not succeed.
 */
public final class Backfill {
  private Backfill() {}

  /** Returns the spec that adds up the sales of each day from the first to the last. */
  public static AppSpec.Builder over(String folder, LocalDate first, LocalDate last) {
    return AppSpec.builder(Backfill.class)
        .args(folder, first.toString())
        .instances(Math.toIntExact(ChronoUnit.DAYS.between(first, last) + 1))
        .parallelism(4)
        .key("backfill/" + folder + "/" + first + "/" + last)
        .rerun(Rerun.FAILED);
  }

  /**
   * Takes a folder that every node can read, with a file of amounts for each day, and the first
   * day.
   */
  public static void main(String[] args) throws IOException {
    AppContext context = AppContext.current();
    LocalDate day = LocalDate.parse(args[1]).plusDays(context.instance());
    BigDecimal total =
        Files.readAllLines(Paths.get(args[0], day + ".txt")).stream()
            .map(BigDecimal::new)
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    System.out.println(day + " " + total);
    context.result("total", total.toString());
  }
}
