package io.yarnapp.cli.command;

import static org.awaitility.Awaitility.await;

import io.yarnapp.Outcome;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.ProgressPrinter;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.core.record.JournalReader;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Wait for a run and exit as it ended.",
    footer = {
      "",
      "Example:",
      "  yarnapp wait --deadline 10m report/01",
      "",
      "Ctrl-C or SIGTERM leaves the run going.",
      "",
      Yarnapp.EXIT_CODES
    })
final class WaitCommand extends AwaitingCommand {
  @Option(
      names = {"--deadline", "--timeout"},
      paramLabel = "TIME",
      description = "Give up after this long; the run goes on.")
  @Nullable Duration deadline;

  WaitCommand(CommandContext context) {
    super(context);
  }

  @Override
  Duration patience() {
    return deadline == null ? PATIENCE : deadline;
  }

  @Override
  Optional<Duration> deadline() {
    return Optional.ofNullable(deadline);
  }

  @Override
  int execute(Engine launcher, JournalReader record) throws InterruptedException {
    RunHandle run = launcher.attachTo(record);
    ProgressPrinter printer = new ProgressPrinter(terminal, quiet || json);
    printer.watch(run);
    Optional<Outcome> outcome = await(run);
    outcome.ifPresent(ended -> printer.ended(run, ended));
    if (json) {
      reportJson(run);
    }
    return outcome.map(ExitCodes::of).orElse(ExitCodes.GAVE_UP);
  }
}
