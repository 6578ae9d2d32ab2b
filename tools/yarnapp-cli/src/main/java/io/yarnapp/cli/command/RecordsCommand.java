package io.yarnapp.cli.command;

import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.option.ConnectionOptions;
import io.yarnapp.core.Retry;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.internal.Backends;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;

/**
 * A command about runs that exist, which it looks for on the cluster and, by their ids, among local
 * runs.
 */
abstract class RecordsCommand extends Subcommand {
  /**
   * The patience of a command that waits with no deadline. A wrong address looks like an outage.
   */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  @Mixin final ConnectionOptions connection;

  /**
   * A new JVM on a busy machine needs this long for its first call, however near the deadline is.
   */
  private static final Duration SHORTEST_CALL = Duration.ofSeconds(5);

  private long began;
  private String missing = "";

  private final StringJoiner searched = new StringJoiner(" or ");

  RecordsCommand(CommandContext context) {
    super(context);
    connection = new ConnectionOptions(context);
  }

  /** Returns the ids or keys of the runs. */
  abstract List<String> wanted(Engine launcher);

  /** Does the command's work, once all its runs are found, and returns the exit code. */
  abstract int execute(Engine launcher, List<JournalReader> records) throws InterruptedException;

  @Override
  final int execute() throws InterruptedException {
    OptionalInt code = executeIn(connection::openRecords);
    // A key's trial on this machine says nothing of its run on the cluster. An id is one run's
    // alone.
    if (!code.isPresent()
        && (RunIds.isId(missing) || missing.startsWith(Backends.LOCAL + "_"))
        && connection.hasFallback()) {
      code = executeIn(connection::openFallback);
    }
    return code.orElseThrow(() ->
        new YarnAppException(
            "No run has the id or key \""
                + missing
                + "\" in "
                + searched
                + (connection.lacksCluster()
                    ? ", and no cluster is configured; set HADOOP_CONF_DIR"
                    : "")));
  }

  private OptionalInt executeIn(Supplier<Engine> records) throws InterruptedException {
    try (Engine launcher = records.get()) {
      searched.add(launcher.toString());
      began = Ticker.SYSTEM.elapsed();
      Map<String, JournalReader> runs = new LinkedHashMap<>();
      for (String idOrKey : wanted(launcher)) {
        Optional<JournalReader> run = find(launcher, idOrKey);
        if (!run.isPresent()) {
          missing = idOrKey;
          return OptionalInt.empty();
        }
        runs.putIfAbsent(run.get().known().id(), run.get());
      }
      runMayBeGoing();
      return OptionalInt.of(execute(launcher, new ArrayList<>(runs.values())));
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

  private Optional<JournalReader> find(Engine launcher, String idOrKey)
      throws InterruptedException {
    try {
      return Retry.call(
          Ticker.SYSTEM,
          again -> launcher.read(idOrKey, timeForCall().toMillis()),
          (error, first) -> triesAgain(launcher, idOrKey, error, first));
    } catch (IOException e) {
      throw launcher.lookUpFailure(idOrKey, e);
    }
  }

  private boolean triesAgain(Engine launcher, String idOrKey, IOException error, boolean first) {
    if (launcher.isDenial(error) || spentMillis() >= patience().toMillis()) {
      return false;
    }
    if (first) {
      runMayBeGoing();
      context.interruptOnStop();
      terminal.note(launcher.lookUpFailure(idOrKey, error).getMessage() + "; trying again");
    }
    return true;
  }
}
