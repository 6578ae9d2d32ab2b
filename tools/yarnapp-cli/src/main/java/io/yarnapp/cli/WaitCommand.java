package io.yarnapp.cli;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.core.ExitCodes;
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

  WaitCommand(Caller caller) {
    super(caller);
  }

  @Override
  Duration patience() {
    return deadline == null ? PATIENCE : deadline;
  }

  @Override
  int execute(Run run) throws InterruptedException {
    Narrator narrator = new Narrator(terminal, quiet || json);
    narrator.watch(run);
    Optional<Outcome> outcome = await(run, deadline);
    outcome.ifPresent(ended -> narrator.ended(run, ended));
    if (json) {
      terminal.report(Json.of(run.status()).toString());
    }
    return outcome.map(ExitCodes::of).orElse(ExitCodes.GAVE_UP);
  }
}
