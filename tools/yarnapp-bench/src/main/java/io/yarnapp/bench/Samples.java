package io.yarnapp.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Measurements by row, printed as a Markdown table. */
final class Samples {
  private final String title;
  private final String format;
  private final Map<String, List<Double>> rows = new LinkedHashMap<>();

  Samples(String title, String format) {
    this.title = title;
    this.format = format;
  }

  void add(String row, double value) {
    rows.computeIfAbsent(row, absent -> new ArrayList<>()).add(value);
  }

  double median(String row) {
    double[] values = sorted(row);
    return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
  }

  /** By nearest rank, so with too few samples it is the largest. */
  double percentile(String row, int rank) {
    double[] values = sorted(row);
    return values[(values.length * rank + 99) / 100 - 1];
  }

  String table() {
    StringBuilder table =
        new StringBuilder(
            String.format(
                "%n## %s%n%n| %-46s | %9s | %9s | %7s |%n|---|--:|--:|--:|%n",
                title, "", "median", "p95", "samples"));
    rows.forEach((row, values) ->
        table.append(
            String.format(
                "| %-46s | %9s | %9s | %7d |%n",
                row, figure(median(row)), figure(percentile(row, 95)), values.size())));
    return table.toString();
  }

  /** Says how many times better one row's median is than another's; nothing if one is missing. */
  String ratio(String ours, String theirs) {
    return rows.containsKey(ours) && rows.containsKey(theirs)
        ? String.format(
            Locale.ROOT, "%n- %s / %s: %.2f", theirs, ours, median(theirs) / median(ours))
        : "";
  }

  /** The table, and each backend against its peers. */
  String comparison() {
    return table()
        + ratio(Contender.MAPREDUCE.label, Contender.DEFAULT_JOB.label)
        + ratio(Contender.MAPREDUCE.label, Contender.TUNED_JOB.label)
        + ratio(Contender.NATIVE_AM.label, Contender.DISTRIBUTED_SHELL.label);
  }

  private String figure(double value) {
    return String.format(Locale.ROOT, format, value);
  }

  private double[] sorted(String row) {
    return requireNonNull(rows.get(row), row).stream()
        .mapToDouble(Double::doubleValue)
        .sorted()
        .toArray();
  }
}
