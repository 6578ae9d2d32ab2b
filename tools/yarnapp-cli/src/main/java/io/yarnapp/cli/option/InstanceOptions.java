package io.yarnapp.cli.option;

import io.yarnapp.AppSpec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how many instances of a program a run has. */
public final class InstanceOptions {
  @Option(
      names = "--instances",
      order = 35,
      paramLabel = "N",
      description = "Start the program N times; each finds its number in $YARNAPP_INSTANCE.")
  @Nullable Integer instances;

  @Option(
      names = "--parallelism",
      order = 36,
      paramLabel = "K",
      description = "The most instances that run at once (100).")
  @Nullable Integer parallelism;

  @Option(
      names = "--together",
      order = 37,
      description = "Start and stop the instances as one, and tell them $YARNAPP_PEERS.")
  boolean together;

  public void applyTo(AppSpec.Builder spec) {
    Optional.ofNullable(instances).ifPresent(spec::instances);
    Optional.ofNullable(parallelism).ifPresent(spec::parallelism);
    spec.together(together);
  }
}
