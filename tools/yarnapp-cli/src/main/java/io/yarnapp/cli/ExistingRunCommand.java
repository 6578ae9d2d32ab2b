package io.yarnapp.cli;

import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command about one run, which it looks for on the cluster and then among local runs. */
abstract class ExistingRunCommand extends Subcommand {
  /**
   * The patience of a command that waits with no deadline. A wrong address looks like an outage.
   */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  @Mixin final Connection connection;

  @Parameters(paramLabel = "RUN", description = "A run id or a key.")
  String idOrKey;

  /** How long the search for the run has waited for the records. */
  long outageMillis;

  private final StringJoiner searched = new StringJoiner(" or ");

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
                    + "\" in "
                    + searched
                    + (connection.lacksCluster()
                        ? ", and no cluster is configured; set HADOOP_CONF_DIR"
                        : "")));
  }

  private OptionalInt executeIn(Supplier<Launcher> records) throws InterruptedException {
    try (Launcher launcher = records.get()) {
      searched.add(launcher.toString());
      Optional<Run> run = find(launcher);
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

  /** Returns for how long the command keeps trying while the records are out of reach. */
  Duration patience() {
    return Duration.ZERO;
  }

  private Optional<Run> find(Launcher launcher) throws InterruptedException {
    long began = Ticker.SYSTEM.elapsed();
    for (int failures = 1; ; Ticker.SYSTEM.backOff(failures++)) {
      try {
        return launcher.find(idOrKey);
      } catch (YarnAppException e) {
        outageMillis = Ticker.SYSTEM.elapsed() - began;
        if (!(e.getCause() instanceof IOException)
            || Store.isDenial(e.getCause())
            || outageMillis >= patience().toMillis()) {
          throw e;
        }
        if (failures == 1) {
          runMayBeGoing();
          caller.interruptOnStop();
          terminal.note(e.getMessage() + "; trying again");
        }
      }
    }
  }
}
