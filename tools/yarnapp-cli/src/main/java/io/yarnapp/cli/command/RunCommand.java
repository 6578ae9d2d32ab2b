package io.yarnapp.cli.command;

import io.yarnapp.AppSpec;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.option.ProgramOptions;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run a Java class or an executable jar, and wait for it.",
    customSynopsis = {
      "yarnapp run [OPTIONS] CLASS [ARG...]",
      "       yarnapp run [OPTIONS] APP.jar [ARG...]"
    },
    footer = {
      "",
      "Examples:",
      "  yarnapp run app.jar --day 2027-01-01",
      "  yarnapp run --jar report.jar --memory 2g com.acme.Report 2027-01-01",
      "  id=$(yarnapp run --detach --key report/01 --jar report.jar com.acme.Report)",
      "",
      "Ctrl-C or SIGTERM cancels the run.",
      "",
      Yarnapp.EXIT_CODES
    })
final class RunCommand extends LaunchCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "CLASS",
      hideParamSyntax = true,
      parameterConsumer = RestOfLine.class,
      description =
          "A YarnApplication, a class with main, or a jar. What follows reaches it untouched.")
  List<String> words;

  RunCommand(CommandContext context) {
    super(context);
  }

  @Override
  AppSpec.Builder builder() {
    String program = words.get(0);
    return (program.matches("(?s).*\\.[jw]ar")
            ? AppSpec.executableJar(ProgramOptions.location(program))
            : AppSpec.builder(program))
        .args(words.subList(1, words.size()));
  }
}
