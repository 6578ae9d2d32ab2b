package io.yarnapp.bench;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.hadoop.startup.Shortcut;
import io.yarnapp.internal.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** What each start-up shortcut saves: runs take turns with all of them, and without each one. */
final class ShortcutsSection {
  private static final String ALL = "all";

  private final Samples times =
      new Samples(
          "From the container's launch to the outcome, with all shortcuts and without each",
          "%.0f ms");
  private final Samples held = new Samples("Memory held on the cluster, MB·s", "%,.0f");
  private final BenchCluster bench;

  ShortcutsSection(BenchCluster bench) {
    this.bench = bench;
  }

  void measure(Contender backend) throws Exception {
    List<String> ways = new ArrayList<>(Collections.singleton(""));
    for (Shortcut shortcut : Shortcut.values()) {
      if (applies(shortcut, backend)) {
        ways.add(shortcut.toString());
      }
    }
    Collections.shuffle(ways);
    for (String off : ways) {
      measure(backend, off);
    }
  }

  private static boolean applies(Shortcut shortcut, Contender backend) {
    return (backend == Contender.MAPREDUCE
            ? EnumSet.of(Shortcut.CLASS_ARCHIVE, Shortcut.SKIP_DEFAULTS, Shortcut.MASTER_EXIT)
            : EnumSet.complementOf(
                EnumSet.of(Shortcut.PRELOAD, Shortcut.HINTS, Shortcut.MASTER_EXIT)))
        .contains(shortcut);
  }

  /**
   * The wait for the node's heartbeat is left out, since it varies by more than most of the gains.
   */
  private void measure(Contender backend, String off) throws Exception {
    try (Launcher launcher = open(backend, off)) {
      Run run = launcher.launch(AppSpec.builder(Idle.class).build());
      Outcome outcome = BenchCluster.await(run);
      double memorySeconds = bench.settle(backend);
      ApplicationReport report =
          bench
              .cluster
              .yarnClient()
              .getApplicationReport(ApplicationId.fromString(run.status().applicationId()));
      String row = backend.label + ": " + (off.isEmpty() ? ALL : "no " + off);
      times.add(row, (double) (outcome.endedAt().toEpochMilli() - report.getLaunchTime()));
      held.add(row, memorySeconds);
    }
  }

  private Launcher open(Contender backend, String off) {
    Map<String, String> settings = bench.cluster.settings();
    settings.put(Settings.SHORTCUTS_OFF, off);
    return Launcher.open(backend.label, settings);
  }

  String report() {
    return times.table() + held.table();
  }
}
