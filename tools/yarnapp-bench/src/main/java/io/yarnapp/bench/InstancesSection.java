package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.RunStatus;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.testkit.ContainerProcess;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.tez.dag.api.TezConfiguration;

/**
 * Many instances of the program in one run, beside as many containers of the peers; and how that
 * scales.
 */
final class InstancesSection {
  private static final int INSTANCES = 200;
  private static final int AT_ONCE = 8;
  private static final String TEZ = "Tez, from a new session";

  private final BenchCluster bench;

  InstancesSection(BenchCluster bench) {
    this.bench = bench;
  }

  String measure(List<Contender> contenders, int rounds) throws Exception {
    Samples times = new Samples(INSTANCES + " instances, " + AT_ONCE + " at a time", "%.1f s");
    for (Contender contender : contenders) {
      // A peer's one sample takes minutes. Ours first has a node make its class archives.
      for (int round = contender.isYarnapp() ? -1 : rounds - 1;
          round < rounds && hasInstances(contender);
          round++) {
        int count = round < 0 ? 3 * AT_ONCE : INSTANCES;
        double seconds = bench.time(() -> run(contender, count));
        bench.settle(contender);
        if (round >= 0) {
          times.add(contender.label, seconds);
        }
      }
    }
    times.add(TEZ, bench.time(this::runOnTez));
    bench.forget();
    return times.comparison()
        + times.ratio(Contender.NATIVE_AM.label, Contender.DEFAULT_JOB.label)
        + times.ratio(Contender.NATIVE_AM.label, TEZ);
  }

  private static boolean hasInstances(Contender contender) {
    return contender != Contender.TUNED_JOB && contender != Contender.BARE_CONTAINER;
  }

  private void run(Contender contender, int count) throws Exception {
    Configuration conf = bench.cluster.configuration();
    conf.setInt(MRJobConfig.JOB_RUNNING_MAP_LIMIT, AT_ONCE);
    if (contender.isYarnapp()) {
      BenchCluster.await(
          bench.launch(
              contender, AppSpec.builder(Idle.class).instances(count).parallelism(AT_ONCE)));
    } else if (!(contender == Contender.DEFAULT_JOB
        ? Peers.job(conf, count)
        : Peers.distributedShell(conf, count))) {
      throw new IllegalStateException(contender.label + " failed");
    }
  }

  private void runOnTez() throws Exception {
    Configuration conf = bench.cluster.configuration();
    conf.setInt(TezConfiguration.TEZ_AM_VERTEX_MAX_TASK_CONCURRENCY, AT_ONCE);
    try (TezSession tez = new TezSession(conf, true)) {
      tez.run(INSTANCES);
    }
  }

  /** The program is {@code echo}, so that what is measured is yarnapp's own share. */
  String measureScale() throws Exception {
    Samples figures =
        new Samples("Instances of echo on native-am, " + AT_ONCE + " at a time", "%.1f");
    for (int count : new int[] {1000, 10_000}) {
      long start = System.nanoTime();
      Run run =
          bench.launch(
              Contender.NATIVE_AM, AppSpec.command("echo").instances(count).parallelism(AT_ONCE));
      long peakKb = 0;
      while (!Threads.endsWithin(1000, run.future())) {
        RunStatus status = run.status();
        figures.add(
            count
                + ": status in the "
                + (status.progress() < 0.5 ? "first" : "second")
                + " half, ms",
            BenchCluster.millis(run::status));
        peakKb = Math.max(peakKb, peakOfMaster(status.applicationId()));
      }
      BenchCluster.await(run);
      figures.add(count + ": seconds", (System.nanoTime() - start) / 1e9);
      figures.add(count + ": the master's peak resident MiB", peakKb / 1024.0);
      long names =
          bench
              .cluster
              .fileSystem()
              .getContentSummary(
                  new org.apache.hadoop.fs.Path(".yarnapp/" + RunIds.folder(run.id())))
              .getFileAndDirectoryCount();
      figures.add(count + ": files and folders for each", (double) names / count);
      bench.settle(Contender.NATIVE_AM);
    }
    return figures.table() + figures.ratio("1000: seconds", "10000: seconds");
  }

  private long peakOfMaster(String application) throws IOException {
    List<ContainerProcess> containers = bench.cluster.faults().containers(application);
    try {
      return containers.isEmpty()
          ? 0
          : Busy.statusField(Long.toString(containers.get(0).pid()), "VmHWM");
    } catch (NoSuchFileException ended) {
      return 0;
    }
  }
}
