package io.yarnapp.cli.command;

import io.yarnapp.AppSpec;
import io.yarnapp.LaunchException;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.Json;
import io.yarnapp.cli.console.ProgressPrinter;
import io.yarnapp.cli.option.ConnectionOptions;
import io.yarnapp.cli.option.LifecycleOptions;
import io.yarnapp.cli.option.PlacementOptions;
import io.yarnapp.cli.option.ProgramOptions;
import io.yarnapp.cli.option.SecurityOptions;
import io.yarnapp.core.reader.OutputRelay;
import io.yarnapp.core.record.ExitCodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.UnmatchedArgumentException;

/** What {@code run} and {@code exec} share: launch, relay the output, exit as the run ended. */
abstract class LaunchCommand extends Subcommand {
  @Mixin final ProgramOptions program = new ProgramOptions();
  @Mixin final PlacementOptions placement = new PlacementOptions();
  @Mixin final LifecycleOptions lifecycle = new LifecycleOptions();
  @Mixin final SecurityOptions security = new SecurityOptions();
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

  LaunchCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  /** Starts the spec with the program and its arguments. */
  abstract AppSpec.Builder builder();

  final AppSpec spec() {
    // On local too the program gets a JVM of its own: this one belongs to the command.
    AppSpec.Builder spec = builder().forked(true);
    program.applyTo(spec, context.environment);
    placement.applyTo(spec);
    lifecycle.applyTo(spec);
    security.applyTo(spec, context.environment, connection.settings());
    return spec.build();
  }

  @Override
  final int execute() throws InterruptedException {
    AppSpec spec = spec();
    if (detach && connection.isLocal()) {
      throw new YarnAppException("--detach needs a cluster: a run on local ends with this command");
    }
    ProgressPrinter printer = new ProgressPrinter(terminal, quiet || json);
    printer.connecting();
    try (Launcher launcher = connection.openToLaunch()) {
      Cancellation cancellation = new Cancellation(terminal, spec.gracePeriod());
      context.onStop(cancellation::request);
      Optional<Run> launched = launch(launcher, spec, printer, cancellation);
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
        terminal.errorLine(Json.of(run.status()).toString());
      }
      return code;
    }
  }

  /** Returns nothing if a signal ended the launch before anything could start. */
  private Optional<Run> launch(
      Launcher launcher, AppSpec spec, ProgressPrinter printer, Cancellation cancellation) {
    try {
      Run run = launcher.launch(spec, printer::uploaded);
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

  /** Takes the program and everything after it, so that none of it is parsed. */
  static final class RestOfLine implements IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete") // The Stack is picocli's.
    public void consumeParameters(Stack<String> words, ArgSpec parameter, CommandSpec command) {
      if (words.peek().startsWith("-")) {
        throw new UnmatchedArgumentException(
            command.commandLine(), Collections.singletonList(words.peek()));
      }
      List<String> rest = new ArrayList<>(words);
      Collections.reverse(rest);
      words.clear();
      parameter.setValue(rest);
    }
  }
}
