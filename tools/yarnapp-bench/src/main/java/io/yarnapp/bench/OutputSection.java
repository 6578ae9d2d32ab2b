package io.yarnapp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Run;
import io.yarnapp.core.LocalFiles;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;

/** What the supervisor costs a running program, against plain {@code java} writing to a file. */
final class OutputSection {
  private static final List<String> WORK = Arrays.asList("bytes", "lines", "compute");
  private static final String PLAIN = "java > file";

  private final Samples times =
      new Samples("The program's own time: 1 GB, a million lines, CPU only", "%.2f s");
  private final Samples whole = new Samples("From the launch to the stored outcome", "%.2f s");
  private final Samples memory = new Samples("The supervisor's peak resident memory", "%.0f MiB");
  private final Samples lag = new Samples("From a line's printing to its follower", "%.0f ms");
  private final BenchCluster bench;

  OutputSection(BenchCluster bench) {
    this.bench = bench;
  }

  void measure(Contender backend) throws Exception {
    for (String work : WORK) {
      times.add(work + ": " + PLAIN, figure(plain(work), 0));
      Run run = bench.launch(backend, AppSpec.builder(Busy.class).args(work));
      long ended = BenchCluster.await(run).endedAt().toEpochMilli();
      whole.add(
          work + ": " + backend.label, (ended - run.status().launchedAt().toEpochMilli()) / 1000.0);
      times.add(work + ": " + backend.label, figure(run.stderr(), 0));
      memory.add(work + ": " + backend.label, figure(run.stderr(), 1));
      bench.settle(backend);
    }
    Run clock = bench.launch(backend, AppSpec.builder(Busy.class).args("clock"));
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(clock.follow(Channel.STDOUT, 0), UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        lag.add(backend.label, (double) (System.currentTimeMillis() - Long.parseLong(line)));
      }
    }
    bench.settle(backend);
  }

  String report() {
    StringBuilder report = new StringBuilder(times.table());
    for (String work : WORK) {
      for (Contender backend : Contender.values()) {
        report.append(times.ratio(work + ": " + PLAIN, work + ": " + backend.label));
      }
    }
    return report + "\n" + whole.table() + memory.table() + lag.table();
  }

  private String plain(String work) throws IOException, InterruptedException {
    File file = bench.cluster.directory().resolve("plain.out").toFile();
    Process java =
        new ProcessBuilder(Jvm.JAVA, "-cp", Jvm.jarOf(Busy.class), Busy.class.getName(), work)
            .redirectOutput(file)
            .start();
    String said = new String(LocalFiles.drain(java.getErrorStream()), UTF_8);
    java.waitFor();
    Files.delete(file.toPath());
    return said;
  }

  private static double figure(String said, int index) {
    return Double.parseDouble(said.trim().split(" ", -1)[index]);
  }
}
