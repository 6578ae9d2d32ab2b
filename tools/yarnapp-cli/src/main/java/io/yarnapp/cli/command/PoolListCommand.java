package io.yarnapp.cli.command;

import io.yarnapp.Launcher;
import io.yarnapp.PoolStatus;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.PoolTexts;
import io.yarnapp.cli.option.ConnectionOptions;
import io.yarnapp.web.json.PoolJson;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "List your pools, with their workers, backlog and memory.",
    footer = {"", "Example:", "  yarnapp pool list --json"})
final class PoolListCommand extends Subcommand {
  @Mixin final ConnectionOptions connection;

  @Option(names = "--json", description = "Print a JSON array.")
  boolean json;

  PoolListCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  @Override
  int execute() {
    try (Launcher launcher = connection.openForPools()) {
      List<PoolStatus> pools = launcher.pools();
      terminal.report(json ? PoolJson.of(pools).toString() : PoolTexts.list(pools));
      return 0;
    }
  }
}
