package io.yarnapp.cli.command;

import io.yarnapp.Launcher;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.option.ConnectionOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Have a pool end after the runs that it has.",
    footer = {
      "",
      "Example:",
      "  yarnapp pool stop short",
      "",
      "Running programs finish, and waiting runs still start. A later run starts a%nnew pool. Exits with 0 if there is no such pool, too."
    })
final class PoolStopCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "The pool.")
  String name;

  @Mixin final ConnectionOptions connection;

  PoolStopCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  @Override
  int execute() {
    try (Launcher launcher = connection.openForPools()) {
      terminal.note(
          launcher.stopPool(name)
              ? "The pool \"" + name + "\" ends after the runs that it has"
              : "No pool named \"" + name + "\" is running");
      return 0;
    }
  }
}
