package io.yarnapp.cli;

import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.YarnAppException;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command about one run, which it looks for on the cluster and then among local runs. */
abstract class ExistingRunCommand extends Subcommand {
  @Mixin final Connection connection;

  @Parameters(paramLabel = "RUN", description = "A run id or a key.")
  String idOrKey;

  ExistingRunCommand(Caller caller) {
    super(caller);
    connection = new Connection(caller);
  }

  /** Does the command's work and returns the exit code. */
  abstract int execute(Run run) throws InterruptedException;

  @Override
  final int execute() throws InterruptedException {
    OptionalInt code = executeIn(connection::openRecords);
    if (!code.isPresent() && connection.hasFallback()) {
      code = executeIn(connection::openFallback);
    }
    return code.orElseThrow(
        () ->
            new YarnAppException(
                "No run has the id or key \""
                    + idOrKey
                    + "\""
                    + (connection.lacksCluster()
                        ? " on local, and no cluster is configured; set HADOOP_CONF_DIR"
                        : "")));
  }

  private OptionalInt executeIn(Supplier<Launcher> records) throws InterruptedException {
    try (Launcher launcher = records.get()) {
      Optional<Run> run = launcher.find(idOrKey);
      if (!run.isPresent()) {
        return OptionalInt.empty();
      }
      runMayBeGoing();
      return OptionalInt.of(execute(run.get()));
    } catch (YarnAppException e) {
      if (e.getCause() instanceof IOException) {
        // Records that cannot be reached say nothing about the run.
        runMayBeGoing();
      }
      throw e;
    }
  }
}
