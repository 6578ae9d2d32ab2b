package io.yarnapp.cli;

import io.yarnapp.YarnAppException;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.RunHandle;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command about one run, which it looks for on the cluster and, by its id, among local runs. */
abstract class ExistingRunCommand extends Subcommand {
  /**
   * The patience of a command that waits with no deadline. A wrong address looks like an outage.
   */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  @Mixin final Connection connection;

  @Parameters(paramLabel = "RUN", description = "A run id or a key.")
  String idOrKey;

  /**
   * A new JVM on a busy machine needs this long for its first call, however near the deadline is.
   */
  private static final Duration SHORTEST_CALL = Duration.ofSeconds(5);

  private long began;

  private final StringJoiner searched = new StringJoiner(" or ");

  ExistingRunCommand(Caller caller) {
    super(caller);
    connection = new Connection(caller);
  }

  /** Does the command's work and returns the exit code. */
  abstract int execute(RunHandle run) throws InterruptedException;

  @Override
  final int execute() throws InterruptedException {
    OptionalInt code = executeIn(connection::openRecords);
    // A key's trial on this machine says nothing of its run on the cluster. An id is one run's
    // alone.
    if (!code.isPresent() && RunIds.isId(idOrKey) && connection.hasFallback()) {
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

  private OptionalInt executeIn(Supplier<Engine> records) throws InterruptedException {
    try (Engine launcher = records.get()) {
      searched.add(launcher.toString());
      Optional<RunHandle> run = find(launcher);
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

  /** Returns after how long the command has to end, if the user has said so. */
  Optional<Duration> deadline() {
    return Optional.empty();
  }

  final Optional<Duration> timeLeft() {
    return deadline().map(all -> Duration.ofMillis(Math.max(0, all.toMillis() - spentMillis())));
  }

  /** Returns how long the next call to the records may take. */
  final Duration timeForCall() {
    return timeLeftOrAtLeast(SHORTEST_CALL);
  }

  final Duration timeLeftOrAtLeast(Duration least) {
    return timeLeft().map(left -> left.compareTo(least) > 0 ? left : least).orElse(PATIENCE);
  }

  private long spentMillis() {
    return Ticker.SYSTEM.elapsed() - began;
  }

  private Optional<RunHandle> find(Engine launcher) throws InterruptedException {
    began = Ticker.SYSTEM.elapsed();
    for (int failures = 1; ; Ticker.SYSTEM.backOff(failures++)) {
      try {
        return launcher.find(idOrKey, timeForCall().toMillis());
      } catch (YarnAppException e) {
        if (!(e.getCause() instanceof IOException)
            || Store.isDenial(e.getCause())
            || spentMillis() >= patience().toMillis()) {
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
