package io.yarnapp.bench;

import io.yarnapp.testkit.TestCluster;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.hadoop.util.VersionInfo;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts a cluster, lets the contenders take turns on it, and prints the figures. */
@Command(
    name = "bin/bench",
    description = "Measures yarnapp beside its peers on a cluster with Hadoop's default timings.")
public final class Benchmark implements Callable<Integer> {
  private static final int BURST = 20;

  enum Section {
    WARM,
    HELD,
    JVM,
    BURST,
    COMMANDS,
    LIBRARIES,
    TREES,
    PRODUCTS,
    OUTPUT,
    SHORTCUTS,
    POOL,
    COLD,
    FLOOD,
    INSTANCES,
    SCALE,
    LOAD,
    LOCAL,
    CROWD,
    USERS,
    WEB,
    HISTORY
  }

  @Parameters(
      paramLabel = "SECTION",
      description =
          "warm (library), held (MB-seconds), jvm (a new JVM each time), burst (20 at once), commands, libraries, trees, products, output, shortcuts, pool (warm, beside Tez), cold (a pool's first run), flood (500 at once, with a pool and without), instances (200 in one run), scale (10,000), load, local, crowd (500 at once), users, web or history. The default is all.")
  List<Section> sections = new ArrayList<>();

  @Option(names = "--rounds", paramLabel = "N", description = "Samples of each contender (7).")
  int rounds = 7;

  @Option(names = "--burst-rounds", paramLabel = "N", description = "The same for burst (1).")
  int burstRounds = 1;

  @Option(names = "--warm-ups", paramLabel = "N", description = "Rounds that are not counted (1).")
  int warmUps = 1;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "CONTENDER",
      description = "Some of ${COMPLETION-CANDIDATES}.")
  List<Contender> contenders = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private Benchmark() {}

  /** See {@code bin/bench --help}. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (rounds < 1 || burstRounds < 1) {
      System.err.println("Rounds must be at least 1: " + Math.min(rounds, burstRounds));
      return 2;
    }
    if (contenders.isEmpty()) {
      Collections.addAll(contenders, Contender.values());
    }
    System.out.printf(
        "Hadoop %s, Java %s, %d cores%n",
        VersionInfo.getVersion(),
        System.getProperty("java.version"),
        Runtime.getRuntime().availableProcessors());
    if (sections.isEmpty() || Collections.min(sections).compareTo(Section.LOAD) <= 0) {
      contest();
    }
    if (wanted(Section.LOCAL)) {
      System.out.println(LocalSection.measure());
    }
    if (sections.isEmpty() || Collections.max(sections).compareTo(Section.CROWD) >= 0) {
      schedulersLoad();
    }
    return 0;
  }

  /**
   * These compare yarnapp with itself, so the cluster has the testkit's queues and quick
   * heartbeats.
   */
  private void schedulersLoad() throws Exception {
    try (BenchCluster bench = new BenchCluster(TestCluster.builder().separateJvms(true))) {
      if (wanted(Section.USERS)) {
        System.out.println(new UsersSection(bench).measure());
      }
      if (wanted(Section.WEB)) {
        System.out.println(WebSection.measureLoad(bench));
      }
      if (wanted(Section.CROWD)) {
        System.out.println(CrowdSection.measure(bench));
      }
      if (wanted(Section.HISTORY)) {
        System.out.println(new HistorySection(bench).measure());
      }
    }
  }

  private void contest() throws Exception {
    try (BenchCluster bench = new BenchCluster()) {
      if (!sections.equals(Collections.singletonList(Section.COMMANDS))) {
        alternate("warm-up", warmUps, new WarmSection(bench)::measure);
        makeClassArchives(warmUps, new WarmSection(bench)::measure);
      }
      if (wanted(Section.WARM) || wanted(Section.HELD)) {
        warm(bench);
      }
      NewJvms clients = new NewJvms(bench);
      if (wanted(Section.JVM)) {
        // The command line's runs have archives of their own, since it brings the token providers.
        makeClassArchives(
            0,
            backend -> {
              clients.run(backend);
              bench.settle(backend);
            });
        compare(bench, "Launch to outcome, new JVM", rounds, clients::run);
      }
      if (wanted(Section.COMMANDS)) {
        for (int round = 0; round < rounds; round++) {
          clients.measureCommands();
        }
        System.out.println(clients.commandsReport());
      }
      if (wanted(Section.BURST)) {
        compare(
            bench,
            BURST + " at once, until the last outcome",
            burstRounds,
            contender -> Parallel.each(BURST, BURST, i -> bench.run(contender)));
      }
      pools(bench, clients);
      if (wanted(Section.INSTANCES)) {
        System.out.println(new InstancesSection(bench).measure(contenders, rounds));
      }
      if (wanted(Section.SCALE)) {
        System.out.println(new InstancesSection(bench).measureScale());
      }
      contenders.removeIf(contender -> !contender.isYarnapp());
      if (wanted(Section.LIBRARIES)) {
        LibrariesSection libraries = new LibrariesSection(bench, clients);
        // The wait for the node's heartbeat varies by more than the difference that is measured.
        alternate("Libraries", 2 * rounds + 1, libraries::measure);
        System.out.println(libraries.report());
      }
      if (wanted(Section.PRODUCTS)) {
        ProductsSection products = new ProductsSection(bench, clients);
        for (int round = 0; round < rounds; round++) {
          products.measure();
        }
        System.out.println(products.report());
      }
      if (wanted(Section.TREES)) {
        TreesSection trees = new TreesSection(bench, clients);
        alternate("Trees", rounds, trees::measure);
        System.out.println(trees.report());
      }
      if (wanted(Section.OUTPUT)) {
        OutputSection output = new OutputSection(bench);
        alternate("Output", rounds, output::measure);
        System.out.println(output.report());
      }
      if (wanted(Section.SHORTCUTS)) {
        ShortcutsSection shortcuts = new ShortcutsSection(bench);
        alternate("Shortcuts", rounds, shortcuts::measure);
        System.out.println(shortcuts.report());
      }
      if (wanted(Section.LOAD)) {
        System.out.println(new LoadSection(bench).measure());
      }
    }
  }

  /** A node makes its class archive at a user's third run. */
  private void makeClassArchives(int runsSoFar, Turn turn) throws Exception {
    for (Contender backend : contenders) {
      for (int run = runsSoFar; run < 3 && backend.isYarnapp(); run++) {
        turn.take(backend);
      }
    }
  }

  private void pools(BenchCluster bench, NewJvms clients) throws Exception {
    if (wanted(Section.COLD)) {
      System.out.println(ColdPoolSection.measureFirstRun(bench, 2 * rounds + 1));
    }
    if (wanted(Section.POOL)) {
      System.out.println(
          new PoolSection(bench, clients, rounds)
              .measure(contenders.contains(Contender.DISTRIBUTED_SHELL)));
    }
    if (wanted(Section.FLOOD)) {
      System.out.println(ColdPoolSection.measureBurst(bench));
    }
  }

  private boolean wanted(Section section) {
    return sections.isEmpty() || sections.contains(section);
  }

  private void warm(BenchCluster bench) throws Exception {
    WarmSection section = new WarmSection(bench);
    alternate("Warm client", rounds, section::measure);
    if (wanted(Section.WARM)) {
      System.out.println(section.times.comparison());
      System.out.print(section.phases.table());
    }
    if (wanted(Section.HELD)) {
      System.out.println(section.held.comparison());
    }
  }

  private void compare(BenchCluster bench, String title, int count, Turn work) throws Exception {
    Samples samples = new Samples(title, "%.2f s");
    alternate(
        title,
        count,
        contender -> {
          samples.add(contender.label, bench.time(() -> work.take(contender)));
          bench.settle(contender);
        });
    System.out.println(samples.comparison());
  }

  /** The order changes each round, so that none always follows the same other. */
  private void alternate(String title, int count, Turn turn) throws Exception {
    List<Contender> order = new ArrayList<>(contenders);
    Random shuffle = new Random(1);
    for (int round = 1; round <= count; round++) {
      System.err.printf(
          "%tT %s: round %d of %d%n", LocalTime.now(ZoneId.systemDefault()), title, round, count);
      for (Contender contender : order) {
        turn.take(contender);
      }
      Collections.shuffle(order, shuffle);
    }
  }

  private interface Turn {
    void take(Contender contender) throws Exception;
  }
}
