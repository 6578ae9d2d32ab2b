package io.yarnapp.cli.command;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.UploadListener;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.option.ContainerOptions;
import io.yarnapp.cli.option.InstanceOptions;
import io.yarnapp.cli.option.KeytabOption;
import io.yarnapp.cli.option.LifecycleOptions;
import io.yarnapp.cli.option.PlacementOptions;
import io.yarnapp.cli.option.ProgramOptions;
import io.yarnapp.core.client.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.UnmatchedArgumentException;

/** What {@code run} and {@code exec} share: a spec that is made of their options. */
abstract class LaunchCommand extends StartingCommand {
  @Mixin final ProgramOptions program = new ProgramOptions();
  @Mixin final PlacementOptions placement = new PlacementOptions();
  @Mixin final InstanceOptions instances = new InstanceOptions();
  @Mixin final LifecycleOptions lifecycle = new LifecycleOptions();
  @Mixin final ContainerOptions container = new ContainerOptions();
  @Mixin final KeytabOption keytab = new KeytabOption();

  private @Nullable AppSpec built;

  LaunchCommand(CommandContext context) {
    super(context);
  }

  /** Starts the spec with the program and its arguments. */
  abstract AppSpec.Builder builder();

  /** Builds it once: a secret may come from a pipe. */
  final AppSpec spec() {
    if (built == null) {
      // On local too the program gets a JVM of its own: this one belongs to the command.
      AppSpec.Builder spec = builder().forked(true);
      program.applyTo(spec, context.environment);
      placement.applyTo(spec);
      instances.applyTo(spec);
      lifecycle.applyTo(spec);
      secrets.values(context.environment).forEach(spec::secret);
      container.applyTo(spec);
      keytab.applyTo(spec, connection.settings());
      built = spec.build();
    }
    return built;
  }

  @Override
  final Engine open() {
    spec();
    refuseToDetachIf(connection.isLocal());
    return spec().pool().isPresent() || spec().together()
        ? connection.openForPools()
        : connection.openToLaunch();
  }

  @Override
  final Duration gracePeriod(Engine launcher) {
    return spec().gracePeriod();
  }

  @Override
  final Run start(Engine launcher, UploadListener listener) {
    return launcher.launch(spec(), listener);
  }

  /** Takes the program and everything after it, so that none of it is parsed. */
  static final class RestOfLine implements IParameterConsumer {
    @Override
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
