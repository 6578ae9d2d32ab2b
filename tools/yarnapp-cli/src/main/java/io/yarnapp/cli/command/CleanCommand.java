package io.yarnapp.cli.command;

import io.yarnapp.Cleanup;
import io.yarnapp.Launcher;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.ReportJson;
import io.yarnapp.cli.console.TextLayout;
import io.yarnapp.cli.option.ConnectionOptions;
import io.yarnapp.core.Durations;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Remove old records, keys and cached files.",
    footer = {
      "",
      "Example:",
      "  yarnapp clean --older-than 30d --dry-run",
      "",
      "Live runs are left alone. A key that is removed no longer prevents a new start."
    })
final class CleanCommand extends Subcommand {
  @Mixin final ConnectionOptions connection;

  @Option(
      names = "--older-than",
      paramLabel = "TIME",
      description = "The age from which things go (30d).")
  Duration olderThan = Duration.ofDays(30);

  @Option(names = "--dry-run", description = "Only say what would go.")
  boolean dryRun;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  CleanCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  @Override
  int execute() {
    try (Launcher launcher = connection.openRecordsAndSayWhich()) {
      Cleanup cleanup = launcher.clean(olderThan, dryRun);
      cleanup.problems().forEach(terminal::note);
      terminal.report(json ? ReportJson.of(cleanup, dryRun).toString() : summary(cleanup));
      return cleanup.problems().isEmpty() ? 0 : 1;
    }
  }

  private String summary(Cleanup cleanup) {
    return String.format(
        "%s %s, %s and %s older than %s",
        dryRun ? "Would remove" : "Removed",
        TextLayout.count(cleanup.runs(), "run"),
        TextLayout.count(cleanup.keys(), "key"),
        TextLayout.count(cleanup.files(), "cached or staged file"),
        Durations.format(olderThan));
  }
}
