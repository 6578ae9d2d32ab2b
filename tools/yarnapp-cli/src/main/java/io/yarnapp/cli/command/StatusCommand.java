package io.yarnapp.cli.command;

import io.yarnapp.RunStatus;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.Json;
import io.yarnapp.cli.console.RunTexts;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.record.JournalReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Show where a run stands.",
    footer = {"", "Example:", "  yarnapp status --json report/01 | jq -r .state"})
final class StatusCommand extends SingleRunCommand {
  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  StatusCommand(CommandContext context) {
    super(context);
  }

  @Override
  int execute(Engine launcher, JournalReader record) {
    RunStatus status = launcher.attachTo(record).status();
    terminal.report(json ? Json.of(status).toString() : RunTexts.details(status));
    return 0;
  }
}
