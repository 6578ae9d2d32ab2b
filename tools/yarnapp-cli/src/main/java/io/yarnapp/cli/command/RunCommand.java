package io.yarnapp.cli.command;

import io.yarnapp.AppSpec;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run a Java class and wait for it.",
    customSynopsis = "yarnapp run [OPTIONS] CLASS [ARG...]",
    footer = {
      "",
      "Examples:",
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
      description = "A YarnApplication or a class with main. What follows reaches it untouched.")
  List<String> words;

  RunCommand(CommandContext context) {
    super(context);
  }

  @Override
  AppSpec.Builder builder() {
    String className = words.get(0);
    if (className.endsWith(".jar")) {
      throw new YarnAppException("Name a class, and give its jar with --jar: " + className);
    }
    return AppSpec.builder(className).args(words.subList(1, words.size()));
  }
}
