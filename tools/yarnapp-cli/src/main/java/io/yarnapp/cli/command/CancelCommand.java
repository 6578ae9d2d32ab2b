package io.yarnapp.cli.command;

import static org.awaitility.Awaitility.await;

import io.yarnapp.Outcome;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.RunTexts;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.core.record.JournalReader;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Stop a run.",
    footer = {
      "",
      "Example:",
      "  yarnapp cancel report/01",
      "",
      "Exits with 0 once the run has ended, in whichever state, and with 122 if it has%nnot by the deadline. A request that is recorded stands."
    })
final class CancelCommand extends AwaitingCommand {
  @Option(
      names = {"--deadline", "--timeout"},
      paramLabel = "TIME",
      description = "How long to wait for the end (1m).")
  Duration deadline = Duration.ofMinutes(1);

  @Option(
      names = {"-d", "--detach"},
      description = "Record the request and do not wait.")
  boolean detach;

  CancelCommand(CommandContext context) {
    super(context);
  }

  @Override
  Optional<Duration> deadline() {
    return Optional.of(deadline);
  }

  @Override
  int execute(Engine launcher, JournalReader record) throws InterruptedException {
    RunHandle run = launcher.attachTo(record);
    run.cancel(timeForCall());
    Optional<Outcome> outcome = detach ? Optional.empty() : await(run);
    if (json) {
      reportJson(run);
    } else if (!quiet) {
      terminal.note(
          outcome
              .map(ended -> RunTexts.ending(run.id(), ended))
              .orElse("The request to cancel run " + run.id() + " is recorded"));
    }
    return detach || outcome.isPresent() ? 0 : ExitCodes.GAVE_UP;
  }
}
