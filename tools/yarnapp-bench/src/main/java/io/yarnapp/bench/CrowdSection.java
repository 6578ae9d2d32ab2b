package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** 500 launches at once, into a queue that gives ApplicationMasters Hadoop's default 10%. */
final class CrowdSection {
  private static final int RUNS = 500;

  private CrowdSection() {}

  static String measure(BenchCluster bench) throws Exception {
    Path starts = bench.cluster.directory().resolve("starts");
    Queue<Run> runs = new ConcurrentLinkedQueue<>();
    Samples figures =
        new Samples(
            RUNS
                + " launches at once, a quarter on mapreduce and a fifth in containers of their own",
            "%.1f");
    double launching =
        bench.time(() ->
            Parallel.each(
                RUNS,
                RUNS,
                i ->
                    runs.add(
                        bench.launch(
                            i % 4 == 0 ? Contender.MAPREDUCE : Contender.NATIVE_AM,
                            AppSpec.command("sh")
                                .args("-c", "echo $0 >>\"$1\"", "" + i, starts.toString())
                                .key("crowd/" + i)
                                .queue("narrow")
                                .placement(i % 5 == 0 ? Placement.SEPARATE : Placement.SHARED)))));
    double waiting =
        bench.time(() -> {
          for (Run run : runs) {
            BenchCluster.await(run);
          }
        });
    bench.forget();
    List<String> lines = Files.readAllLines(starts);
    figures.add("seconds until all are accepted", launching);
    figures.add("seconds until the last outcome", launching + waiting);
    figures.add("starts", (double) lines.size());
    figures.add("programs that started", (double) new HashSet<>(lines).size());
    return figures.table();
  }
}
