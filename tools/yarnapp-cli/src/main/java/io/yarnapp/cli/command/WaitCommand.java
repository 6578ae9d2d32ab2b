package io.yarnapp.cli.command;

import static java.util.stream.Collectors.toList;
import static org.awaitility.Awaitility.await;

import io.yarnapp.Outcome;
import io.yarnapp.RunFilter;
import io.yarnapp.RunStatus;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.ProgressPrinter;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.core.record.JournalReader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Wait for runs, and exit as the first that did not succeed.",
    footer = {
      "",
      "Examples:",
      "  yarnapp wait --tag nightly --since 12h",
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
  List<RunStatus> choose(Engine launcher, RunFilter all) {
    List<RunStatus> runs = launcher.list(all);
    if (runs.isEmpty()) {
      // Exit code 0 would say that they have succeeded.
      throw new YarnAppException("No run matches the filters in " + launcher);
    }
    return runs;
  }

  @Override
  int execute(Engine launcher, List<JournalReader> records) throws InterruptedException {
    List<RunHandle> runs = records.stream().map(launcher::attachTo).collect(toList());
    int code = 0;
    boolean allEnded = true;
    for (RunHandle run : runs) {
      ProgressPrinter printer = new ProgressPrinter(terminal, quiet || json);
      printer.watch(run);
      Optional<Outcome> outcome = await(run);
      outcome.ifPresent(ended -> printer.ended(run, ended));
      allEnded &= outcome.isPresent();
      code = code != 0 ? code : outcome.map(ExitCodes::of).orElse(0);
    }
    if (json) {
      reportJson(statusesOf(runs));
    }
    return allEnded ? code : ExitCodes.GAVE_UP;
  }
}
