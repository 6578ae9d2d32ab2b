package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** What it costs one launcher to act for 200 users. */
final class UsersSection {
  private static final int USERS = 200;
  private static final int LAUNCHES = 60;

  /** A launcher drops a user after a minute, and Hadoop the thread for their leases. */
  private static final long IDLE_MILLIS = 80_000;

  private final Samples usage = new Samples("One launcher, for proxy users", "%.1f");
  private final BenchCluster bench;
  private final Launcher launcher;

  UsersSection(BenchCluster bench) {
    this.bench = bench;
    launcher = bench.launcher(Contender.NATIVE_AM);
  }

  String measure() throws Exception {
    Parallel.each(USERS, 4, i -> bench.cluster.createHome("user" + i));
    Run blocker = launcher.launch(waiting());
    compareLaunches();
    follow("200 runs of one user", i -> "user0");
    follow("a run of each of 200 users", i -> "user" + i);
    note("one run, and 200 idle users");
    Thread.sleep(IDLE_MILLIS);
    note("the same, 80 s later");
    blocker.cancel();
    return usage.table() + usage.ratio("ms for a plain launch", "ms for as(user).launch");
  }

  private static AppSpec waiting() {
    return BenchCluster.queued().build();
  }

  private void compareLaunches() throws Exception {
    List<Run> runs = new ArrayList<>();
    for (int round = -LAUNCHES; round < LAUNCHES; round++) {
      Samples into = round < 0 ? new Samples("", "") : usage;
      String user = "user" + Math.floorMod(round, 10);
      into.add(
          "ms for a plain launch", BenchCluster.millis(() -> runs.add(launcher.launch(waiting()))));
      into.add(
          "ms for as(user).launch",
          BenchCluster.millis(() -> runs.add(launcher.as(user).launch(waiting()))));
      end(runs);
    }
  }

  private void follow(String row, IntFunction<String> owners) throws Exception {
    List<Run> runs = new ArrayList<>();
    for (int i = 0; i < USERS; i++) {
      runs.add(launcher.as(owners.apply(i)).launch(waiting()));
    }
    note(row);
    end(runs);
  }

  private static void end(List<Run> runs) throws InterruptedException {
    runs.forEach(Run::cancel);
    for (Run run : runs) {
      run.await();
    }
    runs.clear();
  }

  private void note(String when) throws Exception {
    // A dropped user's clients are closed once a collection has found that no handle needs them.
    ManagementFactory.getMemoryMXBean().gc();
    Thread.sleep(Counters.WINDOW_MILLIS);

    long before = Counters.resourceManagerCalls(bench);
    long most = 0;
    for (int look = 0; look < 100; look++) {
      Thread.sleep(Counters.WINDOW_MILLIS / 100);
      most = Math.max(most, Counters.ownThreads());
    }
    usage.add(
        when + ": ResourceManager calls a second",
        (Counters.resourceManagerCalls(bench) - before) * 1000.0 / Counters.WINDOW_MILLIS);
    usage.add(when + ": yarnapp's threads, at most", (double) most);
    usage.add(
        when + ": all threads", (double) ManagementFactory.getThreadMXBean().getThreadCount());
    ManagementFactory.getMemoryMXBean().gc();
    usage.add(
        when + ": MiB of heap",
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 0x1p20);
  }
}
