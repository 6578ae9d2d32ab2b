package io.yarnapp.bench;

import static java.util.Objects.requireNonNull;

import io.yarnapp.Run;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** Launch to outcome from a warm client, what it holds on the cluster, and where the time goes. */
final class WarmSection {
  final Samples times = new Samples("Launch to outcome, warm client", "%.2f s");
  final Samples held = new Samples("Memory held on the cluster, MB·s", "%,.0f");
  final Samples phases = new Samples("Where the time goes, warm client", "%.0f ms");
  private final BenchCluster bench;

  WarmSection(BenchCluster bench) {
    this.bench = bench;
  }

  void measure(Contender contender) throws Exception {
    times.add(
        contender.label,
        contender.isYarnapp() ? timeWithPhases(contender) : bench.time(() -> bench.run(contender)));
    held.add(contender.label, bench.settle(contender));
  }

  /** The node is this machine, so all these times come from one clock. */
  private double timeWithPhases(Contender backend) throws Exception {
    AtomicReference<Run> launched = new AtomicReference<>();
    double seconds =
        bench.time(() -> {
          Run run = bench.launch(backend);
          launched.set(run);
          BenchCluster.await(run);
        });
    long end = System.currentTimeMillis();
    Run run = requireNonNull(launched.get());
    ApplicationReport report =
        bench
            .cluster
            .yarnClient()
            .getApplicationReport(ApplicationId.fromString(run.status().applicationId()));
    long[] marks = {
      end - Math.round(seconds * 1000),
      report.getStartTime(),
      report.getLaunchTime(),
      Long.parseLong(run.stdout().trim()),
      run.await().endedAt().toEpochMilli(),
      end
    };
    String[] names = {
      "staging and journal",
      "YARN schedules",
      "container to program",
      "program to outcome",
      "outcome to client"
    };
    for (int i = 0; i < names.length; i++) {
      phases.add(backend.label + ": " + names[i], (double) (marks[i + 1] - marks[i]));
    }
    return seconds;
  }
}
