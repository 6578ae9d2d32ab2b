package io.yarnapp.cli;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code wait} and {@code cancel} share: they stay for a run's outcome. */
abstract class AwaitingCommand extends ExistingRunCommand {
  @Option(names = "--json", description = "Print the status at the end as one JSON object.")
  boolean json;

  @Option(
      names = {"-q", "--quiet"},
      description = "Say nothing unless something goes wrong.")
  boolean quiet;

  AwaitingCommand(Caller caller) {
    super(caller);
  }

  /** Waits for the outcome; past the deadline says why there is none. */
  final Optional<Outcome> await(Run run, @Nullable Duration deadline) throws InterruptedException {
    caller.interruptOnStop();
    try {
      return Optional.of(
          deadline == null
              ? run.await()
              : run.await(deadline.minusMillis(Math.min(deadline.toMillis(), outageMillis))));
    } catch (TimeoutException e) {
      terminal.note("Gave up waiting. " + e.getMessage());
      return Optional.empty();
    }
  }
}
