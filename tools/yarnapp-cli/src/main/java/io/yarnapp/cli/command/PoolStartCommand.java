package io.yarnapp.cli.command;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.PoolSpec;
import io.yarnapp.PoolStatus;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.PoolTexts;
import io.yarnapp.cli.option.ConnectionOptions;
import io.yarnapp.cli.option.ContainerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Start a pool with all its workers, or resize it.",
    footer = {
      "",
      "Example:",
      "  yarnapp pool start short --workers 20 --idle-timeout 1h --memory 2g",
      "",
      "The options from --memory to --modify-acl describe the workers together. With%nnone of them, a running pool keeps its own. If they differ from its own, it is%nstopped and a new pool takes its name."
    })
final class PoolStartCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "The name that runs give to --pool.")
  String name;

  @Option(
      names = "--workers",
      order = 1,
      paramLabel = "N",
      description = "How many programs can run at once (8).")
  @Nullable Integer workers;

  @Option(
      names = "--idle-timeout",
      order = 2,
      paramLabel = "TIME",
      description = "End after this long without a run (5m).")
  @Nullable Duration idleTimeout;

  @Mixin final ContainerOptions container = new ContainerOptions();
  @Mixin final ConnectionOptions connection;

  PoolStartCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  @Override
  int execute() {
    PoolSpec pool = PoolSpec.named(name);
    pool = workers == null ? pool : pool.workers(workers);
    pool = idleTimeout == null ? pool : pool.idleTimeout(idleTimeout);
    if (!container.isEmpty()) {
      AppSpec.Builder model = AppSpec.command("true");
      container.applyTo(model);
      pool = pool.model(model.build());
    }
    try (Launcher launcher = connection.openForPools()) {
      Set<String> before =
          taking(launcher).map(PoolStatus::applicationId).collect(Collectors.toSet());
      launcher.startPool(pool);
      List<PoolStatus> after = taking(launcher).collect(toList());
      terminal.note(
          connection.isLocal()
              ? "The local backend needs no pool"
              : PoolTexts.started(name, before, after));
      return 0;
    }
  }

  private Stream<PoolStatus> taking(Launcher launcher) {
    return launcher.pools().stream().filter(pool -> pool.name().equals(name) && !pool.stopping());
  }
}
