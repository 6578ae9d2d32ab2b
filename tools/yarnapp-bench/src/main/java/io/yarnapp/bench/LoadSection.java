package io.yarnapp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Placement;
import io.yarnapp.PoolSpec;
import io.yarnapp.Run;
import io.yarnapp.Size;
import io.yarnapp.core.LocalFiles;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The calls that runs and their launcher make, as the NameNode and ResourceManager count them. */
final class LoadSection {
  private static final int RUNS = 1000;

  /** The daemons publish their counts at most every 10 s. */
  static final long WINDOW_MILLIS = 12_000;

  /** Each call is published a second time as "Overall". Nodes' heartbeats are not ours. */
  private static final Pattern COUNT =
      Pattern.compile("\"(?!Overall|SendHeartbeat|NodeHeartbeat)\\w+NumOps\" : (\\d+)");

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
        load.add(wanted + " runs: yarnapp's threads", (double) UsersSection.ownThreads());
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
    String nameNode = bench.cluster.configuration().get("dfs.namenode.http-address");
    String manager = bench.cluster.configuration().get("yarn.resourcemanager.webapp.address");
    long nameNodeBefore = calls(nameNode);
    long managerBefore = calls(manager);
    Thread.sleep(WINDOW_MILLIS);
    load.add(row + ": NameNode", (calls(nameNode) - nameNodeBefore) * 1000.0 / WINDOW_MILLIS);
    load.add(row + ": ResourceManager", (calls(manager) - managerBefore) * 1000.0 / WINDOW_MILLIS);
    Thread.sleep(WINDOW_MILLIS / 2);
  }

  static long calls(String address) throws IOException {
    URL metrics =
        URI.create("http://" + address + "/jmx?qry=Hadoop:service=*,name=RpcDetailedActivity*")
            .toURL();
    Matcher count = COUNT.matcher(new String(LocalFiles.drain(metrics.openStream()), UTF_8));
    long calls = 0;
    while (count.find()) {
      calls += Long.parseLong(count.group(1));
    }
    return calls;
  }
}
