package io.yarnapp.cli.command;

import io.yarnapp.LaunchException;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.UploadListener;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.ProgressPrinter;
import io.yarnapp.cli.option.ConnectionOptions;
import io.yarnapp.cli.option.SecretOptions;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.core.reader.OutputRelay;
import io.yarnapp.core.record.ExitCodes;
import io.yarnapp.web.json.StatusJson;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * What {@code run}, {@code exec} and {@code rerun} share: start a run, relay the output, exit as
 * the run ended.
 */
abstract class StartingCommand extends Subcommand {
  @Mixin final SecretOptions secrets = new SecretOptions();
  @Mixin final ConnectionOptions connection;

  @Option(
      names = {"-d", "--detach"},
      order = 60,
      description = "Print the run id and leave the run going.")
  boolean detach;

  @Option(
      names = "--json",
      order = 61,
      description = "End standard error with the status as JSON, in place of yarnapp's lines.")
  boolean json;

  @Option(
      names = {"-q", "--quiet"},
      order = 62,
      description = "Say nothing unless something goes wrong.")
  boolean quiet;

  StartingCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  /** Checks the command's options, and opens the launcher. */
  abstract Engine open();

  /** Returns how long the program has to stop. */
  abstract Duration gracePeriod(Engine launcher);

  abstract Run start(Engine launcher, UploadListener listener);

  final void refuseToDetachIf(boolean local) {
    if (detach && local) {
      throw new YarnAppException("--detach needs a cluster: a run on local ends with this command");
    }
  }

  @Override
  final int execute() throws InterruptedException {

    ProgressPrinter printer = new ProgressPrinter(terminal, quiet || json);
    printer.connecting();
    try (Engine launcher = open()) {
      Cancellation cancellation = new Cancellation(terminal, gracePeriod(launcher));
      context.onStop(cancellation::request);
      Optional<Run> launched = launch(launcher, printer, cancellation);
      if (!launched.isPresent()) {
        terminal.note("Cancelled; nothing started");
        return ExitCodes.CANCELLED;
      }
      Run run = launched.get();
      cancellation.launchEnded();
      printer.launched(run);
      int code = 0;
      if (detach && !cancellation.requested()) {
        terminal.report(run.id());
      } else {
        code = follow(run, printer, cancellation);
      }
      if (json) {
        terminal.errorLine(StatusJson.of(run.status()).toString());
      }
      return code;
    }
  }

  /** Returns nothing if a signal ended the launch before anything could start. */
  private Optional<Run> launch(
      Engine launcher, ProgressPrinter printer, Cancellation cancellation) {
    try {
      Run run = start(launcher, printer::uploaded);
      runMayBeGoing();
      return Optional.of(run);
    } catch (LaunchException e) {
      cancellation.launchEnded();
      if (e.mayHaveStarted()) {
        runMayBeGoing();
      }
      // With no run of its own and a key that may have one, there is nothing true to say but that.
      if (cancellation.requested() && (e.runId().isPresent() || !e.mayHaveStarted())) {
        return e.runId().map(launcher::attach);
      }
      if (detach) {
        e.runId().ifPresent(terminal::report);
      }
      throw e;
    }
  }

  private int follow(Run run, ProgressPrinter printer, Cancellation cancellation)
      throws InterruptedException {
    if (((RunHandle) run).record().spec().instances() > 1) {
      terminal.keepLiveLine();
    }
    printer.watch(run);
    OutputRelay relay = terminal.relay(channel -> run.follow(channel, 0));
    Outcome outcome = cancellation.await(run);
    boolean passedOn = relay.awaitAll();
    if (!passedOn) {
      terminal.note("\"yarnapp logs " + run.id() + "\" prints the output that is stored");
    }
    printer.ended(run, outcome);
    return ExitCodes.withOutput(outcome, passedOn);
  }
}
