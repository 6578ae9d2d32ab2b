package io.yarnapp.cli.option;

import io.yarnapp.AppSpec;
import io.yarnapp.Rerun;
import io.yarnapp.Size;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how often a program may start and when it is stopped. */
public final class LifecycleOptions {
  @Option(
      names = "--key",
      order = 40,
      paramLabel = "TEXT",
      description = "Attach to the run with this key, if there is one.")
  @Nullable String key;

  @Option(
      names = "--rerun",
      order = 41,
      paramLabel = "WHEN",
      description =
          "Start again if the key's run has ended: never (the default), failed or finished.")
  Rerun rerun = Rerun.NEVER;

  @Option(
      names = "--retries",
      order = 42,
      paramLabel = "N",
      description = "More starts after the program fails (0).")
  int retries;

  @Option(
      names = "--restarts",
      order = 43,
      paramLabel = "N",
      description = "More starts after its container is lost (0).")
  int restarts;

  @Option(
      names = "--timeout",
      order = 44,
      paramLabel = "TIME",
      description = "Stop an attempt after this long, such as 1h30m.")
  @Nullable Duration timeout;

  @Option(
      names = "--start-timeout",
      order = 45,
      paramLabel = "TIME",
      description = "End the run if it has not started by then.")
  @Nullable Duration startTimeout;

  @Option(
      names = "--grace-period",
      order = 46,
      paramLabel = "TIME",
      description = "Time between SIGTERM and SIGKILL (10s).")
  @Nullable Duration gracePeriod;

  @Option(
      names = "--output-limit",
      order = 47,
      paramLabel = "SIZE",
      description = "How much of each stream is kept (64g).")
  @Nullable Size outputLimit;

  public void applyTo(AppSpec.Builder spec) {
    Optional.ofNullable(key).ifPresent(spec::key);
    spec.rerun(rerun).retries(retries).restarts(restarts);
    Optional.ofNullable(timeout).ifPresent(spec::timeout);
    Optional.ofNullable(startTimeout).ifPresent(spec::startTimeout);
    Optional.ofNullable(gracePeriod).ifPresent(spec::gracePeriod);
    Optional.ofNullable(outputLimit).ifPresent(spec::outputLimit);
  }
}
