package io.yarnapp.cli.command;

import static java.util.stream.Collectors.toList;
import static org.awaitility.Awaitility.await;

import io.yarnapp.Outcome;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.RunStatus;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.RunTexts;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.core.reader.StatusView;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.web.json.StatusJson;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Stop runs.",
    footer = {
      "",
      "Examples:",
      "  yarnapp cancel --dry-run --key-prefix report/",
      "  yarnapp cancel report/01",
      "",
      "Exits with 0 once all have ended, in whichever state, and with 122 if one has%nnot by the deadline. A request that is recorded stands."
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

  @Option(names = "--dry-run", description = "Only list the runs that would be stopped.")
  boolean dryRun;

  CancelCommand(CommandContext context) {
    super(context);
  }

  @Override
  Optional<Duration> deadline() {
    return Optional.of(deadline);
  }

  @Override
  List<RunStatus> choose(Engine launcher, RunFilter all) {
    return launcher.list(all.inState(RunState.PENDING, RunState.RUNNING));
  }

  @Override
  int execute(Engine launcher, List<JournalReader> records) throws InterruptedException {
    if (dryRun) {
      List<RunStatus> live =
          records.stream()
              .map(JournalReader::known)
              .filter(run -> !run.finished())
              .map(run -> StatusView.known(run, Optional.empty()))
              .collect(toList());
      terminal.report(json ? StatusJson.of(live).toString() : RunTexts.list(live));
      return 0;
    }
    List<RunHandle> runs = records.stream().map(launcher::attachTo).collect(toList());
    // The newest first, or runs that wait in a queue would start as the others make room.
    runs.stream()
        .sorted(Comparator.comparing(RunHandle::id).reversed())
        .forEach(run -> run.cancel(timeForCall()));
    boolean allEnded = true;
    for (RunHandle run : runs) {
      Optional<Outcome> outcome = detach ? Optional.empty() : await(run);
      allEnded &= outcome.isPresent();
      say(
          outcome
              .map(ended -> RunTexts.ending(run.id(), ended))
              .orElse("The request to cancel run " + run.id() + " is recorded"));
    }
    if (json) {
      reportJson(statusesOf(runs));
    } else if (runs.isEmpty()) {
      say("No live run matches the filters");
    }
    return detach || allEnded ? 0 : ExitCodes.GAVE_UP;
  }

  private void say(String message) {
    if (!json && !quiet) {
      terminal.note(message);
    }
  }
}
