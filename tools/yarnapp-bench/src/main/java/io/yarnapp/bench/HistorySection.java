package io.yarnapp.bench;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.core.Fields;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Settings;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Keys;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.Submission;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.store.Store;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Calls on a history that grows by 20,000 runs a day. The newest hundred runs and those that are
 * cleaned are whole records. The others have only their folder and key, since writing their files
 * would take hours.
 */
final class HistorySection {
  private static final long SPACING_MILLIS = 4320;
  private static final int SAMPLES = 30;

  private final Samples times = new Samples("With a long history", "%.1f ms");
  private final org.apache.hadoop.fs.Path root = new org.apache.hadoop.fs.Path("history");
  private final long began = System.currentTimeMillis();
  private final Arena arena;

  HistorySection(Arena arena) {
    this.arena = arena;
  }

  String measure() throws Exception {
    Map<String, String> settings = arena.cluster.settings();
    settings.put(Settings.ROOT, root.toString());
    storeRecords(began, 100);
    int stored = 100;
    try (Launcher launcher = Launcher.open(Contender.NATIVE_AM.label, settings)) {
      // The queue runs one application at a time, so that the launches cost no containers.
      AppSpec sleeper = AppSpec.command("sleep").args("3600").queue("single").build();
      Run blocker = launcher.launch(sleeper);
      for (int warmUp = 0; warmUp < 5; warmUp++) {
        measure(launcher, sleeper, new Samples("", ""), "");
      }
      for (int size : new int[] {100, 10_000, 100_000}) {
        storeFolders(stored, size);
        stored = size;
        measure(launcher, sleeper, times, String.format(Locale.ROOT, "%,d runs: ", size));
        for (int old :
            size == 100
                ? new int[] {100, 100}
                : size == 10_000 ? new int[] {100} : new int[] {100, 1000}) {
          storeRecords(began - Duration.ofDays(30).toMillis(), old);
          times.add(
              String.format(Locale.ROOT, "%,d runs: clean %d", size, old),
              1000
                  * arena.time(
                      () -> {
                        if (launcher.clean(Duration.ofDays(20), false).runs() != old) {
                          throw new IllegalStateException("clean did not remove " + old + " runs");
                        }
                      }));
        }
      }
      blocker.cancel();
    }
    return times.table();
  }

  private void measure(Launcher launcher, AppSpec sleeper, Samples into, String row)
      throws Exception {
    for (int i = 0; i < SAMPLES; i++) {
      String key = Hashes.nonce();
      into.add(
          row + "launch",
          Arena.millis(() -> launcher.launch(sleeper.toBuilder().key(key).build())));
      launcher.attach(key).cancel();
      into.add(row + "status", Arena.millis(() -> launcher.attach(key).status()));
      into.add(row + "list 20", Arena.millis(() -> launcher.list(RunFilter.newest(20))));
    }
  }

  /** Makes ended runs on the local disk, and copies them. */
  private void storeRecords(long newest, int count) throws Exception {
    Path folder = Files.createTempDirectory(arena.cluster.directory(), "records");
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
      Fields first =
          Rules.launch(
              AppSpec.command("true").key(id).build(),
              Collections.emptyList(),
              new Submission("application_1_1", "native-am", Collections.emptyList()),
              Duration.ofSeconds(15));
      Journal.create(disk, id, first, time, then).update(Rules::cancel);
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
              new org.apache.hadoop.fs.Path(root, folder.relativize(tree.get(i)).toString());
          if (Files.isDirectory(tree.get(i))) {
            arena.cluster.fileSystem().mkdirs(target);
          } else {
            try (OutputStream out = arena.cluster.fileSystem().create(target)) {
              Files.copy(tree.get(i), out);
            }
          }
        });
  }

  private void storeFolders(int from, int to) throws Exception {
    Parallel.each(
        to - from,
        16,
        i -> {
          String id = RunIds.create(began - (from + i) * SPACING_MILLIS);
          String hash = Hashes.sha256(id);
          for (String path :
              Arrays.asList(
                  RunIds.folder(id), "keys/" + hash.substring(0, 2) + "/" + hash + "/" + id)) {
            arena.cluster.fileSystem().mkdirs(new org.apache.hadoop.fs.Path(root, path));
          }
        });
  }
}
