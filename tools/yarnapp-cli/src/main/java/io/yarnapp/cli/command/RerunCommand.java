package io.yarnapp.cli.command;

import io.yarnapp.Run;
import io.yarnapp.UploadListener;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.RunHandle;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Start a run that has ended again, from its record.",
    footer = {
      "",
      "Example:",
      "  yarnapp rerun --secret DB_PASSWORD report/01",
      "",
      "The new run has the same spec, files and key. Give its secrets again.",
      "",
      Yarnapp.EXIT_CODES
    })
final class RerunCommand extends StartingCommand {
  @Parameters(paramLabel = "RUN", description = "A run id, a key or an application id.")
  String idOrKey;

  RerunCommand(CommandContext context) {
    super(context);
  }

  @Override
  Engine open() {
    refuseToDetachIf(connection.isLocal() || connection.lacksCluster());
    return connection.openRecords();
  }

  @Override
  Duration gracePeriod(Engine launcher) {
    return ((RunHandle) launcher.attach(idOrKey)).record().spec().gracePeriod();
  }

  @Override
  Run start(Engine launcher, UploadListener listener) {
    return launcher.rerun(idOrKey, secrets.values(context.environment));
  }
}
