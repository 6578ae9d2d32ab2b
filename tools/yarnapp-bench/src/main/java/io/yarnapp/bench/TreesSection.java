package io.yarnapp.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/**
 * What shipping 50,000 files adds to {@code yarnapp run}, against {@code tar} and {@code cp -a}.
 */
final class TreesSection {
  private static final String TAR = "tar, pack and unpack";
  private static final String COPY = "cp -a";

  private final Samples times =
      new Samples("What a folder of 50,000 files adds to a launch", "%.2f s");
  private final Set<String> backends = new TreeSet<>();
  private final BenchCluster bench;
  private final NewJvms clients;
  private final Path folder;
  private int copies;

  TreesSection(BenchCluster bench, NewJvms clients) throws Exception {
    this.bench = bench;
    this.clients = clients;
    folder = Files.createDirectory(bench.cluster.directory().resolve("trees"));
    Random random = new Random(1);
    for (int i = 0; i < 50_000; i++) {
      byte[] content = new byte[100 + random.nextInt(4000)];
      random.nextBytes(content);
      Files.write(
          Files.createDirectories(folder.resolve("tree/" + i / 100)).resolve(i + ".py"), content);
    }
    sh("tar czf tree.tgz tree");
    clients.run(Contender.NATIVE_AM, "--archive=" + folder.resolve("tree.tgz"));
    bench.settle(Contender.NATIVE_AM);
  }

  void measure(Contender backend) throws Exception {
    backends.add(backend.label);
    // New content, so that nothing of it is cached. The copies stay: removing slows what follows.
    sh("date +%N >tree/changed");
    times.add(TAR, timeOf(() -> sh("mkdir $0 && tar cf $0.tar tree && tar xf $0.tar -C $0")));
    times.add(COPY, timeOf(() -> sh("cp -a tree $0")));
    double plain = launch(backend, "--quiet");
    String file = "--file=" + folder.resolve("tree");
    times.add(backend.label + ", first", launch(backend, file) - plain);
    times.add(backend.label + ", cached", launch(backend, file) - plain);
    times.add(
        backend.label + ", cached tgz",
        launch(backend, "--archive=" + folder.resolve("tree.tgz")) - plain);
  }

  String report() {
    StringBuilder report = new StringBuilder(times.table());
    for (String backend : backends) {
      report.append(times.ratio(TAR, backend + ", first"));
      report.append(times.ratio(COPY, backend + ", cached"));
      report.append(times.ratio(COPY, backend + ", cached tgz"));
    }
    return report.toString();
  }

  private double launch(Contender backend, String option) throws Exception {
    double seconds = timeOf(() -> clients.run(backend, option));
    bench.settle(backend);
    return seconds;
  }

  /** Each sample starts with nothing of the one before waiting to be written. */
  private double timeOf(BenchCluster.Work work) throws Exception {
    sh("sync");
    return bench.time(work);
  }

  /** Gives the script a name that is not taken as $0. */
  private void sh(String script) throws IOException, InterruptedException {
    if (new ProcessBuilder("sh", "-c", script, "copy" + ++copies)
            .directory(folder.toFile())
            .inheritIO()
            .start()
            .waitFor()
        != 0) {
      throw new IOException("This failed: " + script);
    }
  }
}
