package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Placement;

/** The run that starts a pool, and 500 at once, against the same with no pool. */
final class ColdPoolSection {
  private static final int RUNS = 500;
  private static final String POOLED = "from a cold pool";
  private static final String ALONE = "with no pool";

  private ColdPoolSection() {}

  static String measureFirstRun(BenchCluster bench, int rounds) throws Exception {
    Samples times = new Samples("One run, in a container of its own", "%.2f s");
    // A node makes its class archives at a user's third run.
    for (int round = -3; round < rounds; round++) {
      double alone = time(bench, 1, AppSpec.builder(Idle.class).placement(Placement.SEPARATE));
      double pooled = time(bench, 1, AppSpec.builder(Idle.class).pool("cold"));
      if (round >= 0) {
        times.add(ALONE, alone);
        times.add(POOLED, pooled);
      }
    }
    return times.table() + times.ratio(ALONE, POOLED);
  }

  static String measureBurst(BenchCluster bench) throws Exception {
    Samples times = new Samples(RUNS + " at once, until the last outcome", "%.1f s");
    times.add(POOLED, time(bench, RUNS, AppSpec.builder(Idle.class).pool("cold")));
    times.add(ALONE, time(bench, RUNS, AppSpec.builder(Idle.class)));
    return times.table() + times.ratio(POOLED, ALONE);
  }

  private static double time(BenchCluster bench, int runs, AppSpec.Builder spec) throws Exception {
    AppSpec built = spec.build();
    Launcher launcher = bench.launcher(Contender.NATIVE_AM);
    double seconds =
        bench.time(
            () -> Parallel.each(runs, runs, i -> BenchCluster.await(launcher.launch(built))));
    launcher.stopPool("cold");
    bench.settle(Contender.NATIVE_AM);
    return seconds;
  }
}
