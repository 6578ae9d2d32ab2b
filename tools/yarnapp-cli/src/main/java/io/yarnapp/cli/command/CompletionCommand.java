package io.yarnapp.cli.command;

import io.yarnapp.cli.console.CommandContext;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Print the completion script for bash and zsh.",
    footer = {"", "Example:", "  source <(yarnapp completion)"})
final class CompletionCommand extends Subcommand {
  CompletionCommand(CommandContext context) {
    super(context);
  }

  @Override
  int execute() {
    terminal.report(AutoComplete.bash("yarnapp", Yarnapp.parser(context)));
    return 0;
  }
}
