package io.yarnapp.cli.console;

import static java.util.stream.Collectors.joining;

import io.yarnapp.Outcome;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.core.Durations;
import io.yarnapp.core.Texts;
import io.yarnapp.web.json.StatusJson;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/** Runs as people read them. */
public final class RunTexts {
  private static final int BAR_WIDTH = 20;

  /** A table shows this much of an instance's results. Its own status has all. */
  private static final int MAX_RESULTS = 80;

  private RunTexts() {}

  public static String ending(String runId, Outcome outcome) {
    return "Run "
        + runId
        + " "
        + outcome.state()
        + (isPlainSuccess(outcome) ? "" : ": " + outcome.message());
  }

  static boolean isPlainSuccess(Outcome outcome) {
    return outcome.succeeded() && outcome.outputComplete();
  }

  static String liveLine(RunStatus status) {
    StringJoiner line = new StringJoiner("  ").add(status.state().name());
    if (status.attempt() > 1) {
      line.add("attempt " + status.attempt());
    }
    if (!status.instanceCounts().isEmpty()) {
      line.add(bar(status.progress())).add(counts(status));
    } else if (status.progress() > 0) {
      line.add(percent(status));
    }
    status.waitingFor().ifPresent(line::add);
    status.statusLine().ifPresent(line::add);
    status.host().ifPresent(host -> line.add("on " + host));
    return line.toString();
  }

  private static String bar(double fraction) {
    char[] cells = new char[BAR_WIDTH];
    Arrays.fill(cells, '-');
    Arrays.fill(cells, 0, (int) (fraction * BAR_WIDTH), '#');
    return "[" + new String(cells) + "]";
  }

  private static String counts(RunStatus status) {
    return status.instanceCounts().entrySet().stream()
        .filter(count -> count.getValue() > 0)
        .map(count -> count.getValue() + " " + count.getKey())
        .collect(joining(", "));
  }

  public static String details(RunStatus status) {
    List<List<String>> rows = new ArrayList<>();
    BiConsumer<String, Object> row =
        (label, value) -> rows.add(Arrays.asList(label, value.toString()));
    row.accept("Run", status.id());
    status.key().ifPresent(key -> row.accept("Key", key));
    row.accept("Name", status.name());
    status.instance().ifPresent(number -> row.accept("Instance", number));
    row.accept("State", status.state());
    if (!status.instanceCounts().isEmpty()) {
      row.accept("Instances", counts(status));
    }
    status.waitingFor().ifPresent(reason -> row.accept("Reason", reason));
    if (status.instanceCounts().isEmpty()) {
      row.accept("Attempts", status.attempt());
    }
    row.accept("Progress", percent(status));
    status.statusLine().ifPresent(line -> row.accept("Status", line));
    row.accept("Backend", status.backend());
    row.accept("Application", status.applicationId());
    status.host().ifPresent(host -> row.accept("Host", host));
    status.trackingUrl().ifPresent(url -> row.accept("Tracking URL", url));
    status.spec().ifPresent(spec -> SpecTexts.addRows(spec, StatusJson.secretNames(status), row));
    row.accept("Launched", time(status.launchedAt()));
    status
        .history()
        .forEach(attempt -> row.accept("Attempt " + attempt.number(), summary(attempt)));
    status
        .outcome()
        .ifPresent(outcome -> {
          row.accept("Ended", time(outcome.endedAt()));
          outcome.exitCode().ifPresent(code -> row.accept("Exit code", code));
          row.accept("Message", outcome.message());
          if (!outcome.stopped()) {
            row.accept("Stopped", "not known; the program may still be running");
          }
          if (!outcome.outputComplete()) {
            row.accept("Output", "incomplete");
          }
          outcome.results().forEach((name, value) -> row.accept("Result", name + "=" + value));
        });
    return TextLayout.table(rows);
  }

  private static String summary(RunStatus.Attempt attempt) {
    StringJoiner parts =
        new StringJoiner(", ")
            .add(attempt.state() + " on " + attempt.host())
            .add(
                "from "
                    + time(attempt.startedAt())
                    + " for "
                    + between(attempt.startedAt(), attempt.endedAt()));
    attempt.peakMemory().ifPresent(peak -> parts.add("peak memory " + peak));
    attempt.cpuTime().ifPresent(cpu -> parts.add("CPU " + rounded(cpu)));
    return parts
        + attempt
            .message()
            .filter(message -> attempt.state() != RunState.SUCCEEDED)
            .map(message -> ": " + message)
            .orElse("");
  }

  /** The two may come from clocks that disagree. */
  private static String between(Instant start, Optional<Instant> end) {
    Duration length = Duration.between(start, end.orElseGet(Instant::now));
    return rounded(length.isNegative() ? Duration.ZERO : length);
  }

  private static String rounded(Duration length) {
    return length.toMillis() < 10_000
        ? String.format(Locale.ROOT, "%.1fs", length.toMillis() / 1000.0)
        : Durations.format(Duration.ofSeconds(length.toMillis() / 1000));
  }

  public static String list(List<RunStatus> runs) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Arrays.asList("RUN", "STATE", "LAUNCHED", "DURATION", "EXIT", "NAME", "KEY", "WAITING"));
    for (RunStatus run : runs) {
      rows.add(
          Arrays.asList(
              run.id(),
              run.state().name(),
              time(run.launchedAt()),
              between(run.launchedAt(), run.outcome().map(Outcome::endedAt)),
              exitCode(run),
              run.name(),
              run.key().orElse(""),
              run.waitingFor().orElse("")));
    }
    return TextLayout.table(rows);
  }

  public static String instances(List<RunStatus> instances) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(Arrays.asList("INSTANCE", "STATE", "ATTEMPTS", "EXIT", "HOST", "RESULTS", "MESSAGE"));
    for (RunStatus one : instances) {
      rows.add(
          Arrays.asList(
              "" + one.instance().orElse(0),
              one.state().name(),
              "" + one.history().size(),
              exitCode(one),
              one.host().orElse("-"),
              Texts.start(
                  one
                      .outcome()
                      .map(Outcome::results)
                      .orElse(Collections.emptyMap())
                      .entrySet()
                      .stream()
                      .map(Object::toString)
                      .collect(joining(" ")),
                  MAX_RESULTS),
              one.outcome()
                  .filter(ended -> !isPlainSuccess(ended))
                  .map(Outcome::message)
                  .orElse("")));
    }
    return TextLayout.table(rows);
  }

  private static String exitCode(RunStatus run) {
    return run.outcome()
        .map(Outcome::exitCode)
        .filter(OptionalInt::isPresent)
        .map(code -> "" + code.getAsInt())
        .orElse("-");
  }

  private static String percent(RunStatus status) {
    return (int) (status.progress() * 100) + "%";
  }

  private static String time(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
