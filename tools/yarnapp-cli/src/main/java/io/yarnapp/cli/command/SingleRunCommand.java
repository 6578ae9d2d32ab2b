package io.yarnapp.cli.command;

import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.record.JournalReader;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Parameters;

/** A command about one run. */
abstract class SingleRunCommand extends RecordsCommand {
  @Parameters(
      index = "0",
      paramLabel = "RUN",
      description = "A run id, a key or an application id.")
  String idOrKey;

  SingleRunCommand(CommandContext context) {
    super(context);
  }

  /** Refuses options that do not go together, before the run is looked for. */
  void checkOptions() {}

  /** Does the command's work and returns the exit code. */
  abstract int execute(Engine launcher, JournalReader record) throws InterruptedException;

  @Override
  final List<String> wanted(Engine launcher) {
    checkOptions();
    return Collections.singletonList(idOrKey);
  }

  @Override
  final int execute(Engine launcher, List<JournalReader> records) throws InterruptedException {
    return execute(launcher, records.get(0));
  }
}
