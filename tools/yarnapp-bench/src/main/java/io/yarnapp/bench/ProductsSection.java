package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Channel;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunStatus;
import io.yarnapp.core.LocalFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;

/**
 * Collected files against a tuned {@code hdfs dfs -put} and {@code -get}, and the other calls for
 * the person on call, through both interfaces.
 */
final class ProductsSection {
  private static final String LARGE = "1 GB";
  private static final String MANY = "10,000 files";

  // By default HDFS's client often waits 400 ms to close a file, and takes over 5 minutes for all.
  private static final String SHORT_WAITS =
      "-Ddfs.client.block.write.locateFollowingBlock.initial.delay.ms=3";
  private static final String MANY_WAITS =
      "-Ddfs.client.block.write.locateFollowingBlock.retries=12";

  private final Samples times =
      new Samples("Files, input and the calls after a run, on native-am", "%.3f s");
  private final BenchCluster bench;
  private final NewJvms clients;
  private final Path folder;
  private int copies;

  ProductsSection(BenchCluster bench, NewJvms clients) throws IOException {
    this.bench = bench;
    this.clients = clients;
    folder = Files.createDirectory(bench.cluster.directory().resolve("products"));
    Random random = new Random(1);
    byte[] content = new byte[1_000_000];
    try (OutputStream large =
        Files.newOutputStream(Files.createDirectory(folder.resolve(LARGE)).resolve("data"))) {
      for (int i = 0; i < 1000; i++) {
        random.nextBytes(content);
        large.write(content);
      }
    }
    for (int i = 0; i < 10_000; i++) {
      Files.write(
          Files.createDirectories(folder.resolve(MANY + "/" + i / 100)).resolve(i + ".csv"),
          Arrays.copyOf(content, 100 + random.nextInt(4000)));
    }
  }

  void measure() throws Exception {
    measureFiles(LARGE);
    measureFiles(MANY);
    measureCalls("1 kB", Files.write(folder.resolve("small"), new byte[1000]));
    measureCalls(LARGE, folder.resolve(LARGE + "/data"));
  }

  private void measureFiles(String what) throws Exception {
    String source = folder.resolve(what).toString();
    String stored = "/tmp/products";
    time(
        what + ": hdfs dfs -put",
        () ->
            clients.hdfs(
                SHORT_WAITS,
                MANY_WAITS,
                "-put",
                "-d",
                "-t",
                "16",
                folder.resolve(what).toUri().toString(),
                stored));
    time(
        what + ": hdfs dfs -get",
        () -> clients.hdfs("-get", "-t", "16", stored, target().toString()));
    bench.cluster.fileSystem().delete(new org.apache.hadoop.fs.Path(stored), true);
    Run run =
        bench.launch(
            Contender.NATIVE_AM, AppSpec.command("ln").args("-s", source, "out").collect("out"));
    BenchCluster.await(run);
    RunStatus.Attempt attempt = run.status().history().get(0);
    times.add(
        what + ": collect",
        Duration.between(attempt.startedAt(), attempt.endedAt().get()).toMillis() / 1000.0);
    bench.settle(Contender.NATIVE_AM);
    time(what + ": run.fetch", () -> run.fetch(target()));
    time(what + ": yarnapp fetch", () -> clients.command("fetch", run.id(), target().toString()));
  }

  /** The program's output is its input. */
  private void measureCalls(String size, Path input) throws Exception {
    Run[] run = new Run[1];
    time(
        size + ": a run of cat with stdin",
        () -> {
          run[0] = bench.launch(Contender.NATIVE_AM, AppSpec.command("cat").stdin(input));
          BenchCluster.await(run[0]);
        });
    String id = run[0].id();
    Launcher launcher = bench.launcher(Contender.NATIVE_AM);
    time(size + ": launcher.rerun", () -> BenchCluster.await(launcher.rerun(id)));
    time(size + ": yarnapp rerun --detach", () -> clients.command("rerun", "--detach", id));
    bench.settle(Contender.NATIVE_AM);
    time(size + ": run.tail", () -> LocalFiles.drain(run[0].tail(Channel.STDOUT, 10)));
    time(
        size + ": yarnapp logs --tail",
        () -> clients.command("logs", "--tail=10", "--attempt=1", id));
    String application = run[0].status().applicationId();
    time(size + ": attach by application, status", () -> launcher.attach(application).status());
    time(size + ": yarnapp status APPLICATION", () -> clients.command("status", application));
    time(size + ": yarnapp wait --name", () -> clients.command("wait", "--name=cat"));
    time(
        size + ": yarnapp cancel --dry-run",
        () -> clients.command("cancel", "--dry-run", "--name=cat"));
  }

  private Path target() {
    return folder.resolve("copy" + ++copies);
  }

  private void time(String row, BenchCluster.Work work) throws Exception {
    times.add(row, BenchCluster.millis(work) / 1000);
    LocalFiles.deleteTree(folder.resolve("copy" + copies));
  }

  String report() {
    StringBuilder report = new StringBuilder(times.table());
    for (String what : Arrays.asList(LARGE, MANY)) {
      report
          .append(times.ratio(what + ": hdfs dfs -put", what + ": collect"))
          .append(times.ratio(what + ": hdfs dfs -get", what + ": yarnapp fetch"));
    }
    return report.toString();
  }
}
