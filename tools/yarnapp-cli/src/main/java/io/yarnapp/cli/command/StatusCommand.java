package io.yarnapp.cli.command;

import static java.util.stream.Collectors.toList;

import io.yarnapp.Run;
import io.yarnapp.RunStatus;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.RunTexts;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.reader.StatusView;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.web.json.StatusJson;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Show where a run stands.",
    footer = {
      "",
      "Examples:",
      "  yarnapp status --instances backfill",
      "  yarnapp status --json report/01 | jq -r .state"
    })
final class StatusCommand extends SingleRunCommand {
  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Option(
      names = "--instance",
      paramLabel = "N",
      description = "Show this instance, counted from 0.")
  @Nullable Integer instance;

  @Option(names = "--instances", description = "List every instance; with --json, as an array.")
  boolean allInstances;

  StatusCommand(CommandContext context) {
    super(context);
  }

  @Override
  void checkOptions() {
    if (instance != null && allInstances) {
      throw new YarnAppException("--instances lists all, so it cannot have --instance");
    }
  }

  @Override
  int execute(Engine launcher, JournalReader record) {
    Run run = launcher.attachTo(record);
    // This also waits until a run that is lost has been settled.
    RunStatus whole = run.status();
    if (allInstances) {
      List<RunStatus> all =
          IntStream.range(0, record.known().spec().instances())
              .parallel()
              .mapToObj(number -> ((StatusView) run.instance(number).status()).withoutSpec())
              .collect(toList());
      terminal.report(json ? StatusJson.of(all).toString() : RunTexts.instances(all));
      return 0;
    }
    RunStatus status = instance == null ? whole : run.instance(instance).status();
    terminal.report(json ? StatusJson.of(status).toString() : RunTexts.details(status));
    return 0;
  }
}
