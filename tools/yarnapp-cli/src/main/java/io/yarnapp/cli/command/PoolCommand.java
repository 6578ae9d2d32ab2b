package io.yarnapp.cli.command;

import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine.Command;

@Command(
    description = "Start, list or stop pools of warm containers.",
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "A run with --pool NAME needs none of these: it starts the pool, which ends%nby itself when it has been idle."
    })
final class PoolCommand extends Subcommand {
  PoolCommand(CommandContext context) {
    super(context);
  }

  @Override
  Map<String, Supplier<Subcommand>> subcommands() {
    Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
    commands.put("start", () -> new PoolStartCommand(context));
    commands.put("list", () -> new PoolListCommand(context));
    commands.put("stop", () -> new PoolStopCommand(context));
    return commands;
  }

  @Override
  int execute() {
    throw new YarnAppException("Give start, list or stop; see \"yarnapp pool --help\"");
  }
}
