package io.yarnapp.bench;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.LaunchEntry;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.RunFolders;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import io.yarnapp.internal.Settings;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Calls, in turns, on three histories of 20,000 runs a day. The newest hundred runs and those that
 * are cleaned are whole records. The others have only their folder and key, since writing their
 * files would take hours.
 */
final class HistorySection {
  private static final long SPACING_MILLIS = 4320;
  private static final int SAMPLES = 50;
  private static final int WARM_UPS = 50;

  private final Samples times = new Samples("With a long history", "%.1f ms");
  private final long began = System.currentTimeMillis();
  private final BenchCluster bench;

  HistorySection(BenchCluster bench) {
    this.bench = bench;
  }

  String measure() throws Exception {
    Map<Integer, Launcher> launchers = new LinkedHashMap<>();
    try {
      for (int size : new int[] {100, 10_000, 100_000}) {
        storeRecords(size, began, 100);
        storeFolders(size);
        Map<String, String> settings = bench.cluster.settings();
        settings.put(Settings.ROOT, root(size).toString());
        launchers.put(size, Launcher.open(Contender.NATIVE_AM.label, settings));
      }
      Run blocker = bench.launch(Contender.NATIVE_AM, BenchCluster.queued());
      for (int round = -WARM_UPS; round < SAMPLES; round++) {
        for (Map.Entry<Integer, Launcher> history : launchers.entrySet()) {
          measureCalls(
              history.getValue(), round < 0 ? new Samples("", "") : times, row(history.getKey()));
        }
      }
      blocker.cancel();
      for (int old : new int[] {100, 100, 100, 1000}) {
        for (Map.Entry<Integer, Launcher> history : launchers.entrySet()) {
          measureClean(history.getValue(), history.getKey(), old);
        }
      }
    } finally {
      launchers.values().forEach(Launcher::close);
    }
    return times.table();
  }

  private static org.apache.hadoop.fs.Path root(int size) {
    return new org.apache.hadoop.fs.Path("history-" + size);
  }

  private static String row(int size) {
    return String.format(Locale.ROOT, "%,d runs: ", size);
  }

  private static void measureCalls(Launcher launcher, Samples into, String row) throws Exception {
    String key = Hashes.nonce();
    into.add(
        row + "launch",
        BenchCluster.millis(() -> launcher.launch(BenchCluster.queued().key(key).build())));
    launcher.attach(key).cancel();
    into.add(row + "first web page", WebSection.firstPage(launcher));
    into.add(row + "status", BenchCluster.millis(() -> launcher.attach(key).status()));
    into.add(row + "list 20", BenchCluster.millis(() -> launcher.list(RunFilter.newest(20))));
  }

  private void measureClean(Launcher launcher, int size, int old) throws Exception {
    storeRecords(size, began - Duration.ofDays(30).toMillis(), old);
    times.add(
        row(size) + "clean " + old,
        BenchCluster.millis(() -> {
          if (launcher.clean(Duration.ofDays(20), false).runs() != old) {
            throw new IllegalStateException("clean did not remove " + old + " runs");
          }
        }));
  }

  /** Makes ended runs on the local disk, and copies them. */
  private void storeRecords(int size, long newest, int count) throws Exception {
    Path folder = Files.createTempDirectory(bench.cluster.directory(), "records");
    Store disk = new DiskStore(folder);
    for (int i = 0; i < count; i++) {
      long time = newest - i * SPACING_MILLIS;
      String id = RunIds.create(time);
      Ticker then =
          new Ticker() {
            @Override
            public long now() {
              return time;
            }
          };
      LaunchEntry first =
          LaunchEntry.of(
              AppSpec.command("true").key(id).build(),
              Collections.emptySet(),
              Collections.emptyList(),
              new Submission("application_1_1", "native-am", Collections.emptyList()),
              Duration.ofSeconds(15));
      RunFolders.make(disk, id);
      Journal.create(disk, id, first, time, then).update(JournalRules::cancel);
      new Keys(disk).take(id, null, id);
    }
    List<Path> tree;
    try (Stream<Path> walk = Files.walk(folder)) {
      tree = walk.skip(1).collect(toList());
    }
    Parallel.each(
        tree.size(),
        64,
        i -> {
          org.apache.hadoop.fs.Path target =
              new org.apache.hadoop.fs.Path(root(size), folder.relativize(tree.get(i)).toString());
          if (Files.isDirectory(tree.get(i))) {
            bench.cluster.fileSystem().mkdirs(target);
          } else {
            try (OutputStream out = bench.cluster.fileSystem().create(target)) {
              Files.copy(tree.get(i), out);
            }
          }
        });
  }

  private void storeFolders(int size) throws Exception {
    Parallel.each(
        size - 100,
        16,
        i -> {
          String id = RunIds.create(began - (100 + i) * SPACING_MILLIS);
          String hash = Hashes.sha256(id);
          for (String path :
              Arrays.asList(
                  RunIds.folder(id), "keys/" + hash.substring(0, 2) + "/" + hash + "/" + id)) {
            bench.cluster.fileSystem().mkdirs(new org.apache.hadoop.fs.Path(root(size), path));
          }
        });
  }
}
