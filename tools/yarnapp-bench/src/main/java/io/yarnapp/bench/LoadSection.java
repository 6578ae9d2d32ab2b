package io.yarnapp.bench;

import static io.yarnapp.bench.Counters.WINDOW_MILLIS;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Placement;
import io.yarnapp.PoolSpec;
import io.yarnapp.Run;
import io.yarnapp.Size;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The calls that runs and their launcher make, as the NameNode and ResourceManager count them. */
final class LoadSection {
  private static final int RUNS = 1000;

  private final Samples load = new Samples("Calls a second, and the launcher's threads", "%.1f");
  private final BenchCluster bench;

  LoadSection(BenchCluster bench) {
    this.bench = bench;
  }

  String measure() throws Exception {
    AppSpec sleeper = AppSpec.builder(Busy.class).args("sleep").build();
    for (Contender backend : Arrays.asList(Contender.MAPREDUCE, Contender.NATIVE_AM)) {
      String id;
      try (Launcher launcher = Launcher.open(backend.label, bench.cluster.settings())) {
        Run run = launcher.launch(sleeper);
        org.awaitility.Awaitility.await()
            .atMost(Duration.ofMinutes(1))
            .until(() -> run.status().attempt() == 1);
        id = run.id();
      }
      Thread.sleep(4000); // A young run reads its journal more often.
      count("idle " + backend.label + " run, no client");
      try (Launcher launcher = Launcher.open(backend.label, bench.cluster.settings())) {
        end(Collections.singletonList(launcher.attach(id)));
      }
    }
    measureIdlePool();
    try (Launcher launcher = Launcher.open(Contender.NATIVE_AM.label, bench.cluster.settings())) {
      // One takes all of the queue's share for masters, so that only the launcher makes calls.
      AppSpec large =
          sleeper.toBuilder().memory(Size.ofMebibytes(7500)).placement(Placement.SHARED).build();
      List<Run> runs = new ArrayList<>();
      for (int wanted : new int[] {10, RUNS}) {
        while (runs.size() < wanted) {
          runs.add(launcher.launch(large));
        }
        count(wanted + " runs");
        load.add(wanted + " runs: yarnapp's threads", (double) Counters.ownThreads());
      }
      Collections.reverse(runs);
      end(runs);
    }
    return load.table();
  }

  private void measureIdlePool() throws Exception {
    Launcher launcher = bench.launcher(Contender.NATIVE_AM);
    for (int workers : new int[] {1, 12}) {
      launcher.startPool(PoolSpec.named("idle").workers(workers));
      org.awaitility.Awaitility.await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> launcher.pools().get(0).workers() == workers);
      Thread.sleep(WINDOW_MILLIS + 3000);
      count("idle pool of " + workers);
    }
    launcher.stopPool("idle");
    bench.forget();
  }

  private void end(List<Run> runs) throws Exception {
    runs.forEach(Run::cancel);
    for (Run run : runs) {
      run.await();
    }
    bench.forget();
  }

  private void count(String row) throws Exception {
    long nameNodeBefore = Counters.nameNodeCalls(bench);
    long managerBefore = Counters.resourceManagerCalls(bench);
    Thread.sleep(WINDOW_MILLIS);
    load.add(
        row + ": NameNode",
        (Counters.nameNodeCalls(bench) - nameNodeBefore) * 1000.0 / WINDOW_MILLIS);
    load.add(
        row + ": ResourceManager",
        (Counters.resourceManagerCalls(bench) - managerBefore) * 1000.0 / WINDOW_MILLIS);
    Thread.sleep(WINDOW_MILLIS / 2);
  }
}
