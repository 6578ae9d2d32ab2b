package io.yarnapp.cli.command;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.ReportJson;
import io.yarnapp.cli.option.ConnectionOptions;
import io.yarnapp.core.Texts;
import io.yarnapp.hadoop.doctor.Doctor;
import io.yarnapp.hadoop.doctor.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Check that yarnapp will work on this cluster.",
    footer = {
      "",
      "Example:",
      "  yarnapp doctor --queue hive",
      "",
      "Exits with 0 when runs will work, whatever advice it gives, and else with 1."
    })
final class DoctorCommand extends Subcommand {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(2);

  @Mixin final ConnectionOptions connection;

  @Option(names = "--queue", paramLabel = "NAME", description = "The queue to check and to probe.")
  @Nullable String queue;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  private final List<Finding> findings = new ArrayList<>();

  DoctorCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  @Override
  int execute() throws InterruptedException {
    context.interruptOnStop();
    if (connection.isLocal() || Doctor.examine(connection.settings(), queue, this::add)) {
      for (String backend : connection.namedOrYarnBackends()) {
        add(probe(backend));
      }
    }
    boolean healthy = findings.stream().noneMatch(finding -> finding.level == Finding.Level.FAILED);
    if (json) {
      terminal.report(ReportJson.of(findings, healthy).toString());
    }
    return healthy ? 0 : 1;
  }

  private void add(Finding finding) {
    findings.add(finding);
    if (!json) {
      terminal.report(
          Texts.oneLine(
              String.format(
                  "%-7s %-16s %s%s",
                  finding.level.name().toLowerCase(Locale.ROOT),
                  finding.check,
                  finding.detail,
                  finding.remedy.isEmpty() ? "" : ". " + finding.remedy)));
    }
  }

  private Finding probe(String backend) throws InterruptedException {
    AppSpec.Builder spec =
        AppSpec.builder(NodeProbe.class)
            .name("yarnapp doctor")
            .startTimeout(START_TIMEOUT)
            .timeout(START_TIMEOUT);
    Optional.ofNullable(queue).ifPresent(spec::queue);
    try (Launcher launcher = Launcher.open(backend, connection.settings())) {
      Run usual = launcher.launch(spec.build());
      Run separate = launcher.launch(spec.placement(Placement.SEPARATE).build());
      Outcome first = usual.await();
      Outcome second = separate.await();
      if (!first.succeeded()) {
        return failure(backend, "", usual, first);
      }
      if (!second.succeeded()) {
        return failure(backend, "In a container of its own: ", separate, second);
      }
      return Finding.ok(
          backend,
          String.format(
              "a probe ran %son %s with Java %s and Hadoop %s",
              connection.isLocal() ? "" : "in both placements, ",
              usual.status().host().orElse("?"),
              first.results().get("java"),
              first.results().get("hadoop")));
    } catch (YarnAppException e) {
      return new Finding(
          backend,
          Finding.Level.FAILED,
          String.valueOf(e.getMessage()),
          "Mend that, or try another queue with --queue");
    }
  }

  private static Finding failure(String backend, String where, Run probe, Outcome outcome) {
    return new Finding(
        backend,
        Finding.Level.FAILED,
        where + outcome.message(),
        outcome.state() == RunState.TIMED_OUT
            ? "Try a queue with room, with --queue"
            : "For more, see \"yarn logs -applicationId " + probe.status().applicationId() + "\"");
  }
}
