package io.yarnapp.bench;

import static java.util.stream.Collectors.joining;

import io.yarnapp.AppSpec;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A launch with 200 cached jars of 300 MB in all, against one with none. */
final class LibrariesSection {
  private final Samples times =
      new Samples("Launch to outcome with 200 cached jars, 300 MB", "%.2f s");
  private final List<String> ratios = new ArrayList<>();
  private final BenchCluster bench;
  private final NewJvms clients;
  private final Path folder;

  LibrariesSection(BenchCluster bench, NewJvms clients) throws Exception {
    this.bench = bench;
    this.clients = clients;
    folder = makeJars(bench);
    times.add("first launch, with the upload", bench.time(() -> launch(Contender.NATIVE_AM)));
    bench.settle(Contender.NATIVE_AM);
  }

  /** Returns a new folder with the jars. */
  static Path makeJars(BenchCluster bench) throws IOException {
    Path folder = Files.createTempDirectory(bench.cluster.directory(), "libraries");
    Random random = new Random(1);
    for (int jar = 0; jar < 200; jar++) {
      try (ZipOutputStream zip =
          new ZipOutputStream(
              new BufferedOutputStream(Files.newOutputStream(folder.resolve(jar + ".jar"))))) {
        zip.setLevel(Deflater.NO_COMPRESSION);
        byte[] content = new byte[5000];
        for (int entry = 0; entry < 300; entry++) {
          random.nextBytes(content);
          zip.putNextEntry(new ZipEntry("library" + jar + "/Class" + entry + ".class"));
          zip.write(content);
        }
      }
    }
    return folder;
  }

  void measure(Contender backend) throws Exception {
    compare(backend, "library", () -> bench.run(backend), () -> launch(backend));
    compare(
        backend,
        "command line",
        () -> clients.run(backend),
        () -> clients.run(backend, "--jar=" + folder));
  }

  String report() {
    return times.table()
        + ratios.stream()
            .distinct()
            .map(row -> times.ratio(row + ", none", row + ", 200 jars"))
            .collect(joining());
  }

  private void compare(
      Contender backend, String client, BenchCluster.Work without, BenchCluster.Work with)
      throws Exception {
    String row = backend.label + ", " + client;
    ratios.add(row);
    times.add(row + ", none", bench.time(without));
    bench.settle(backend);
    times.add(row + ", 200 jars", bench.time(with));
    bench.settle(backend);
  }

  private void launch(Contender backend) throws Exception {
    BenchCluster.await(bench.launch(backend, AppSpec.builder(Idle.class).jar(folder)));
  }
}
