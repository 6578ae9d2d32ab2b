package io.yarnapp.cli.command;

import io.yarnapp.AppSpec;
import io.yarnapp.cli.console.CommandContext;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run any executable and wait for it.",
    customSynopsis = "yarnapp exec [OPTIONS] COMMAND [ARG...]",
    footer = {
      "",
      "Examples:",
      "  yarnapp exec hostname",
      "  yarnapp exec --file etl.py --timeout 30m python3 etl.py --day 2027-01-01",
      "",
      "Ctrl-C or SIGTERM cancels the run.",
      "",
      Yarnapp.EXIT_CODES
    })
final class ExecCommand extends LaunchCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      hideParamSyntax = true,
      parameterConsumer = RestOfLine.class,
      description = "On the PATH, or ./NAME for a shipped file. What follows reaches it untouched.")
  List<String> words;

  ExecCommand(CommandContext context) {
    super(context);
  }

  @Override
  AppSpec.Builder builder() {
    return AppSpec.command(words.get(0)).args(words.subList(1, words.size()));
  }
}
