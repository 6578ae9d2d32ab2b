package io.yarnapp.cli.command;

import io.yarnapp.Run;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.core.Texts;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.record.JournalReader;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Copy a run's collected files into a folder.",
    footer = {
      "",
      "Example:",
      "  yarnapp fetch report/01 out",
      "",
      "It prints their paths, and replaces files of the same names."
    })
final class FetchCommand extends SingleRunCommand {
  @Parameters(index = "1", paramLabel = "FOLDER", description = "It is created if need be.")
  String folder;

  @Option(
      names = "--instance",
      paramLabel = "N",
      description = "Only this instance's. Otherwise each one's go to FOLDER/N.")
  @Nullable Integer instance;

  FetchCommand(CommandContext context) {
    super(context);
  }

  @Override
  void checkOptions() {
    if (folder.isEmpty()) {
      throw new YarnAppException("The folder's name is empty; for the current one, write a dot");
    }
  }

  @Override
  int execute(Engine launcher, JournalReader record) {
    Run run = launcher.attachTo(record);
    List<Path> files =
        instance == null
            ? run.fetch(Paths.get(folder))
            : run.instance(instance).fetch(Paths.get(folder));
    if (files.isEmpty()) {
      terminal.note(
          "No file of run "
              + record.known().id()
              + " matched "
              + String.join(" ", record.known().spec().collect()));
    } else {
      terminal.report(
          files.stream()
              .map(file -> Texts.oneLine(file.toString()))
              .collect(Collectors.joining("\n")));
    }
    return 0;
  }
}
