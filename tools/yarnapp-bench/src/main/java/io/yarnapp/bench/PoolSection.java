package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.hadoop.startup.Shortcut;
import io.yarnapp.internal.Settings;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * A run in a warm pool, beside Tez, DistributedShell and plain {@code java}. Each has the cluster
 * to itself, since an idle Tez session polls.
 */
final class PoolSection {
  private static final String NAME = "bench";
  private static final String POOL = "pool";
  private static final String TEZ = "Tez session";
  private static final String TUNED_TEZ = "Tez session, tuned";
  private static final String SHELL = Contender.DISTRIBUTED_SHELL.label;
  private static final String COMMAND = "yarnapp run --pool";
  private static final int SAMPLES = 500;
  private static final int WARM_UPS = 200;

  private final Samples times = new Samples("Launch to outcome, warm pool", "%.0f ms");
  private final Samples variants = new Samples("Kinds of run, in turns", "%.0f ms");
  private final Samples phases = new Samples("Where the time goes, warm pool", "%.0f ms");
  private final Random pauses = new Random(1);
  private final BenchCluster bench;
  private final NewJvms clients;
  private final int rounds;

  PoolSection(BenchCluster bench, NewJvms clients, int rounds) {
    this.bench = bench;
    this.clients = clients;
    this.rounds = rounds;
  }

  String measure(boolean withPeers) throws Exception {
    repeat("plain java", 10, 100, Jvm::runIdle);
    repeat(POOL, WARM_UPS, SAMPLES, () -> BenchCluster.await(launch(idle())));
    for (int i = 0; i < 100; i++) {
      measurePhases();
    }
    measureVariants();
    measureWithout(Shortcut.EARLY_JVM, WARM_UPS);
    measureWithout(Shortcut.HINTS, 10);
    repeat(COMMAND, 2, 2 * rounds + 1, () -> clients.run(Contender.NATIVE_AM, "--pool=" + NAME));
    bench.launcher(Contender.NATIVE_AM).stopPool(NAME);
    bench.settle(Contender.NATIVE_AM);
    if (withPeers) {
      measurePeers();
    }
    return times.table()
        + times.ratio(POOL, SHELL)
        + times.ratio(POOL, TEZ)
        + times.ratio(POOL, TUNED_TEZ)
        + times.ratio(COMMAND, SHELL + ", new JVM")
        + String.format(
            Locale.ROOT,
            "%n- The pool's 99th percentile / its median: %.2f%n",
            times.percentile(POOL, 99) / times.median(POOL))
        + variants.table()
        + variants.ratio("plain", "200 cached jars")
        + variants.ratio("plain", "a key")
        + variants.ratio("plain", "a secret")
        + "\n"
        + phases.table();
  }

  private void measurePeers() throws Exception {
    for (boolean tuned : new boolean[] {true, false}) {
      try (TezSession tez = new TezSession(bench.cluster.configuration(), tuned)) {
        repeat(tuned ? TUNED_TEZ : TEZ, tuned ? WARM_UPS : 20, tuned ? SAMPLES / 2 : 30, tez::run);
      }
      bench.forget();
    }
    for (int round = 0; round < rounds; round++) {
      times.add(SHELL, 1000 * bench.time(() -> bench.run(Contender.DISTRIBUTED_SHELL)));
      bench.settle(Contender.DISTRIBUTED_SHELL);
      times.add(
          SHELL + ", new JVM", 1000 * bench.time(() -> clients.run(Contender.DISTRIBUTED_SHELL)));
      bench.settle(Contender.DISTRIBUTED_SHELL);
    }
  }

  private void measureWithout(Shortcut shortcut, int warmUps) throws Exception {
    Map<String, String> settings = bench.cluster.settings();
    settings.put(Settings.SHORTCUTS_OFF, shortcut.toString());
    try (Launcher launcher = Launcher.open(Contender.NATIVE_AM.label, settings)) {
      for (int round = -warmUps; round < warmUps / 2 + 10; round++) {
        double without =
            time(() -> BenchCluster.await(launcher.launch(idle().pool("other").build())));
        if (round >= 0) {
          variants.add("without " + shortcut, without);
          variants.add("with " + shortcut, time(() -> BenchCluster.await(launch(idle()))));
        }
      }
      launcher.stopPool("other");
    }
  }

  private void measureVariants() throws Exception {
    Path jars = LibrariesSection.makeJars(bench);
    Map<String, Supplier<AppSpec.Builder>> kinds = new LinkedHashMap<>();
    kinds.put("plain", PoolSection::idle);
    kinds.put("200 cached jars", () -> idle().jar(jars));
    kinds.put("a key", () -> idle().key(UUID.randomUUID().toString()));
    kinds.put("a secret", () -> idle().secret("password", UUID.randomUUID().toString()));
    for (int round = -40; round < 50; round++) {
      for (Map.Entry<String, Supplier<AppSpec.Builder>> kind : kinds.entrySet()) {
        double millis = time(() -> BenchCluster.await(launch(kind.getValue().get())));
        if (round >= 0) {
          variants.add(kind.getKey(), millis);
        }
      }
    }
  }

  /** The node is this machine, so all these times come from one clock. */
  private void measurePhases() throws Exception {
    pause();
    long start = System.currentTimeMillis();
    Run run = launch(idle());
    Outcome outcome = BenchCluster.await(run);
    long end = System.currentTimeMillis();
    long claimed = run.status().history().get(0).startedAt().toEpochMilli();
    long printed = Long.parseLong(run.stdout().trim());
    phases.add("record, offer and a worker's preparation", (double) (claimed - start));
    phases.add("claim and JVM", (double) (printed - claimed));
    phases.add("exit and output", (double) (outcome.endedAt().toEpochMilli() - printed));
    phases.add("outcome to client", (double) (end - outcome.endedAt().toEpochMilli()));
  }

  private void repeat(String row, int warmUps, int samples, BenchCluster.Work work)
      throws Exception {
    System.err.printf("%tT %s%n", LocalTime.now(ZoneId.systemDefault()), row);
    for (int i = 0; i < warmUps; i++) {
      work.run();
    }
    for (int i = 0; i < samples; i++) {
      times.add(row, time(work));
    }
  }

  private double time(BenchCluster.Work work) throws Exception {
    pause();
    return BenchCluster.millis(work);
  }

  /** Without this each launch would meet its contender's polls at the same point. */
  private void pause() throws InterruptedException {
    Thread.sleep(pauses.nextInt(40));
  }

  private static AppSpec.Builder idle() {
    return AppSpec.builder(Idle.class).pool(NAME);
  }

  private Run launch(AppSpec.Builder spec) {
    return bench.launch(Contender.NATIVE_AM, spec);
  }
}
