package io.yarnapp.cli.command;

import static java.util.stream.Collectors.toList;

import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunStatus;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.option.FilterOptions;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.web.json.StatusJson;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * What {@code wait} and {@code cancel} share: they stay for the outcomes of runs that are named or
 * chosen by filters.
 */
abstract class AwaitingCommand extends RecordsCommand {
  /** For the status past the deadline. After that, what is known already has to do. */
  private static final Duration LAST_LOOK = Duration.ofSeconds(2);

  @Parameters(
      arity = "0..*",
      paramLabel = "RUN",
      description = "Run ids, keys or application ids; or else give filters.")
  List<String> named = new ArrayList<>();

  @Mixin final FilterOptions filter = new FilterOptions();

  @Option(
      names = "--json",
      description =
          "Print the status at the end as JSON: an object, or for several runs or filters an array.")
  boolean json;

  @Option(
      names = {"-q", "--quiet"},
      description = "Say nothing unless something goes wrong.")
  boolean quiet;

  AwaitingCommand(CommandContext context) {
    super(context);
  }

  /** Returns the runs that the filters choose, newest first. */
  abstract List<RunStatus> choose(Engine launcher, RunFilter all);

  @Override
  final List<String> wanted(Engine launcher) {
    if (named.isEmpty() == filter.isEmpty()) {
      throw new YarnAppException(
          "Give either RUN, which is an id or a key, or filters such as --tag");
    }
    if (filter.hasEmptyPrefix()) {
      throw new YarnAppException("An empty --key-prefix would choose every run that has a key");
    }
    return named.isEmpty()
        ? choose(launcher, filter.toFilter(Integer.MAX_VALUE)).stream()
            .map(RunStatus::id)
            .sorted()
            .collect(toList())
        : named;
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

  final void reportJson(List<RunStatus> runs) {
    terminal.report(
        (named.size() == 1 ? StatusJson.of(runs.get(0)) : StatusJson.of(runs)).toString());
  }

  final List<RunStatus> statusesOf(List<RunHandle> runs) {
    return runs.stream().map(run -> run.status(timeLeftOrAtLeast(LAST_LOOK))).collect(toList());
  }
}
