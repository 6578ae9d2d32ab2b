package io.yarnapp.soak;

import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.Recovery;
import io.yarnapp.testkit.StateStore;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs keyed programs while it kills ResourceManagers, NodeManagers, containers and clients. */
@Command(
    name = "soak",
    showDefaultValues = true,
    description = "Exits with 1 if a backend broke a promise.")
public final class Soak implements Callable<Integer> {
  private static final List<String> WAYS =
      Collections.unmodifiableList(
          Arrays.asList("mapreduce", "native-am", Client.POOL, Client.INSTANCES, Client.PLAIN_JOB));

  @Spec private CommandSpec command;

  @Option(names = "--runs", description = "Runs for each way.")
  private int runs = 200;

  @Option(names = "--seed", description = "Fixes the runs and the order of the faults.")
  private long seed = 1;

  @Option(names = "--ways", split = ",", description = "What to try, each on a new cluster.")
  private List<String> ways = new ArrayList<>(WAYS);

  @Option(names = "--recovery", description = "One of ${COMPLETION-CANDIDATES}.")
  private Recovery recovery = Recovery.WORK_PRESERVING;

  @Option(names = "--keep", description = "A new folder in which to keep logs and traces.")
  private @Nullable Path keep;

  @Option(names = "--help", usageHelp = true, description = "Shows this text.")
  boolean help;

  private Soak() {}

  /** Runs the soak; see {@code --help}. */
  public static void main(String[] args) {
    org.apache.log4j.Logger.getRootLogger().setLevel(org.apache.log4j.Level.ERROR);
    System.exit(new CommandLine(new Soak()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (runs < 1 || !WAYS.containsAll(ways)) {
      throw new CommandLine.ParameterException(
          command.commandLine(),
          "Give at least 1 run and ways out of " + WAYS + ": " + runs + ", " + ways);
    }
    boolean kept = true;
    for (String way : ways) {
      try (TestCluster cluster = cluster(way).start()) {
        boolean clean = new SoakTrial(cluster, way, seed).run(runs, command.commandLine().getOut());
        kept &= clean || way.equals(Client.PLAIN_JOB);
      }
    }
    return kept ? 0 : 1;
  }

  private ClusterBuilder cluster(String way) {
    ClusterBuilder builder =
        TestCluster.builder()
            .recovery(recovery, StateStore.LEVELDB)
            // By default YARN takes over ten minutes to miss a container that no node reports.
            .setting(YarnConfiguration.RM_AM_EXPIRY_INTERVAL_MS, "30000")
            .setting(YarnConfiguration.RM_NM_EXPIRY_INTERVAL_MS, "30000");
    return keep == null ? builder : builder.directory(keep.resolve(way));
  }
}
