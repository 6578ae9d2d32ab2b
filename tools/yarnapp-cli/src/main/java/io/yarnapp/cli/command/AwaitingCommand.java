package io.yarnapp.cli.command;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.Json;
import io.yarnapp.core.client.RunHandle;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import picocli.CommandLine.Option;

/** What {@code wait} and {@code cancel} share: they stay for a run's outcome. */
abstract class AwaitingCommand extends ExistingRunCommand {
  /** For the status past the deadline. After that, what is known already has to do. */
  private static final Duration LAST_LOOK = Duration.ofSeconds(2);

  @Option(names = "--json", description = "Print the status at the end as one JSON object.")
  boolean json;

  @Option(
      names = {"-q", "--quiet"},
      description = "Say nothing unless something goes wrong.")
  boolean quiet;

  AwaitingCommand(CommandContext context) {
    super(context);
  }

  /** Waits for the outcome; past the deadline says why there is none. */
  final Optional<Outcome> await(Run run) throws InterruptedException {
    context.interruptOnStop();
    try {
      Optional<Duration> left = timeLeft();
      return Optional.of(left.isPresent() ? run.await(left.get()) : run.await());
    } catch (TimeoutException e) {
      terminal.note("Gave up waiting. " + e.getMessage());
      return Optional.empty();
    }
  }

  final void reportJson(RunHandle run) {
    terminal.report(Json.of(run.status(timeLeftOrAtLeast(LAST_LOOK))).toString());
  }
}
