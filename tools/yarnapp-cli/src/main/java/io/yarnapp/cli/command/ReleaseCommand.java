package io.yarnapp.cli.command;

import io.yarnapp.Launcher;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.option.ConnectionOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Free the key of a run that has ended.",
    footer = {
      "",
      "Example:",
      "  yarnapp release report/01",
      "",
      "The next launch with the key starts a new run. If the last attempt is not known%nto have stopped, make sure of that first."
    })
final class ReleaseCommand extends Subcommand {
  @Mixin final ConnectionOptions connection;

  @Parameters(paramLabel = "KEY", description = "The key.")
  String key;

  ReleaseCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  @Override
  int execute() {
    try (Launcher launcher = connection.openRecordsAndSayWhich()) {
      if (!launcher.release(key)) {
        throw new YarnAppException("No run has the key \"" + key + "\" in " + launcher);
      }
      terminal.note("Released the key \"" + key + "\"");
      return 0;
    }
  }
}
