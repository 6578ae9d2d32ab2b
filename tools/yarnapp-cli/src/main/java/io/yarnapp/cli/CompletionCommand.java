package io.yarnapp.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Print the completion script for bash and zsh.",
    footer = {"", "Example:", "  source <(yarnapp completion)"})
final class CompletionCommand extends Subcommand {
  CompletionCommand(Caller caller) {
    super(caller);
  }

  @Override
  int execute() {
    terminal.report(AutoComplete.bash("yarnapp", Yarnapp.parser(caller)));
    return 0;
  }
}
