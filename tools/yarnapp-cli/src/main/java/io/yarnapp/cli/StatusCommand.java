package io.yarnapp.cli;

import io.yarnapp.RunStatus;
import io.yarnapp.core.client.RunHandle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Show where a run stands.",
    footer = {"", "Example:", "  yarnapp status --json report/01 | jq -r .state"})
final class StatusCommand extends ExistingRunCommand {
  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  StatusCommand(Caller caller) {
    super(caller);
  }

  @Override
  int execute(RunHandle run) {
    RunStatus status = run.status();
    terminal.report(json ? Json.of(status).toString() : Reports.details(status));
    return 0;
  }
}
