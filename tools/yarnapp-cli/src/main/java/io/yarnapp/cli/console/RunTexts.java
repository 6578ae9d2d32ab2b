package io.yarnapp.cli.console;

import io.yarnapp.Outcome;
import io.yarnapp.RunStatus;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/** Runs as people read them. */
public final class RunTexts {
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
    if (status.progress() > 0) {
      line.add(percent(status));
    }
    status.waitingFor().ifPresent(line::add);
    status.statusLine().ifPresent(line::add);
    status.host().ifPresent(host -> line.add("on " + host));
    return line.toString();
  }

  public static String details(RunStatus status) {
    List<List<String>> rows = new ArrayList<>();
    BiConsumer<String, Object> row =
        (label, value) -> rows.add(Arrays.asList(label, value.toString()));
    row.accept("Run", status.id());
    status.key().ifPresent(key -> row.accept("Key", key));
    row.accept("Name", status.name());
    row.accept("State", status.state());
    status.waitingFor().ifPresent(reason -> row.accept("Reason", reason));
    row.accept("Attempts", status.attempt());
    row.accept("Progress", percent(status));
    status.statusLine().ifPresent(line -> row.accept("Status", line));
    row.accept("Backend", status.backend());
    row.accept("Application", status.applicationId());
    status.host().ifPresent(host -> row.accept("Host", host));
    status.trackingUrl().ifPresent(url -> row.accept("Tracking URL", url));
    row.accept("Launched", time(status.launchedAt()));
    status
        .outcome()
        .ifPresent(
            outcome -> {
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

  public static String list(List<RunStatus> runs) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(Arrays.asList("RUN", "STATE", "LAUNCHED", "NAME", "KEY", "WAITING"));
    for (RunStatus run : runs) {
      rows.add(
          Arrays.asList(
              run.id(),
              run.state().name(),
              time(run.launchedAt()),
              run.name(),
              run.key().orElse(""),
              run.waitingFor().orElse("")));
    }
    return TextLayout.table(rows);
  }

  private static String percent(RunStatus status) {
    return (int) (status.progress() * 100) + "%";
  }

  private static String time(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
