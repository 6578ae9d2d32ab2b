package io.yarnapp.cli.command;

import io.yarnapp.Launcher;
import io.yarnapp.RunFilter;
import io.yarnapp.RunStatus;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.RunTexts;
import io.yarnapp.cli.option.ConnectionOptions;
import io.yarnapp.cli.option.FilterOptions;
import io.yarnapp.web.json.StatusJson;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "List your runs, newest first.",
    footer = {"", "Example:", "  yarnapp list --state pending,running --since 1d"})
final class ListCommand extends Subcommand {
  private static final int USUAL_LIMIT = 20;

  @Mixin final ConnectionOptions connection;

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "The most runs to list (20; with --since, all).")
  @Nullable Integer limit;

  @Mixin final FilterOptions filter = new FilterOptions();

  @Option(names = "--json", description = "Print a JSON array.")
  boolean json;

  ListCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  @Override
  int execute() {
    int most =
        RunFilter.newest(
                limit != null ? limit : filter.hasEarliestTime() ? Integer.MAX_VALUE : USUAL_LIMIT)
            .limit();
    try (Launcher launcher = connection.openRecordsAndSayWhich()) {
      // One more shows whether any are left out.
      List<RunStatus> found = launcher.list(filter.toFilter(Math.max(most, most + 1)));
      List<RunStatus> runs = found.subList(0, Math.min(most, found.size()));
      terminal.report(json ? StatusJson.of(runs).toString() : RunTexts.list(runs));
      if (found.size() > most) {
        terminal.note("Older runs are left out; a higher --limit than " + most + " shows more");
      }
      return 0;
    }
  }
}
