package io.yarnapp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;
import io.yarnapp.testkit.ClusterBuilder;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.awaitility.Awaitility;

/** The cluster on which the contenders take turns. */
final class BenchCluster implements AutoCloseable {
  final TestCluster cluster;
  private final Map<Contender, Launcher> launchers = new EnumMap<>(Contender.class);
  private final Set<ApplicationId> counted = new HashSet<>();
  private final Random pauses = new Random(1);

  /** Starts one 16 GiB node, half of it open to ApplicationMasters, with Hadoop's timings. */
  BenchCluster() throws IOException {
    this(
        TestCluster.builder()
            .separateJvms(true)
            .defaultTimings(true)
            .setting("yarn.nodemanager.resource.memory-mb", "16384")
            .setting("yarn.scheduler.capacity.root.queues", "default")
            .setting("yarn.scheduler.capacity.root.default.capacity", "100")
            .setting("yarn.scheduler.capacity.maximum-am-resource-percent", "0.5"));
  }

  BenchCluster(ClusterBuilder builder) throws IOException {
    cluster = builder.start();
    try (OutputStream input = cluster.fileSystem().create(Peers.INPUT)) {
      input.write("line\n".getBytes(UTF_8));
    }
  }

  /** Runs the program once from this JVM, and returns when its client has the result. */
  void run(Contender contender) throws Exception {
    if (contender.isYarnapp()) {
      await(launch(contender));
    } else {
      Peers.run(contender, cluster.configuration());
    }
  }

  Run launch(Contender backend) {
    return launch(backend, AppSpec.builder(Idle.class));
  }

  Run launch(Contender backend, AppSpec.Builder spec) {
    return launcher(backend).launch(spec.build());
  }

  static Outcome await(Run run) throws InterruptedException, TimeoutException {
    Outcome outcome = run.await(Duration.ofMinutes(30));
    if (!outcome.succeeded()) {
      throw new IllegalStateException(
          "Run " + run.id() + " is " + outcome.state() + ": " + outcome.message());
    }
    return outcome;
  }

  /** Returns the seconds that the work takes. */
  double time(Work work) throws Exception {
    // Without this each launch would meet the node's one-second heartbeat at the same point.
    Thread.sleep(pauses.nextInt(1000));
    return millis(work) / 1000;
  }

  static double millis(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** Waits until the node is empty, checks the new applications, and returns their MB·s. */
  double settle(Contender contender) throws Exception {
    awaitIdle();
    long held = 0;
    for (ApplicationReport report : cluster.yarnClient().getApplications()) {
      if (counted.add(report.getApplicationId())) {
        if (contender != Contender.BARE_CONTAINER
            && report.getFinalApplicationStatus() != FinalApplicationStatus.SUCCEEDED) {
          throw new IllegalStateException(contender.label + " failed: " + report.getDiagnostics());
        }
        held += report.getApplicationResourceUsageReport().getMemorySeconds();
      }
    }
    return (double) held;
  }

  /** Waits until the node is empty, and leaves the applications so far out of later checks. */
  void forget() throws Exception {
    awaitIdle();
    cluster
        .yarnClient()
        .getApplications()
        .forEach(report -> counted.add(report.getApplicationId()));
  }

  private void awaitIdle() {
    Awaitility.await("an empty cluster").atMost(Duration.ofMinutes(3)).until(this::isIdle);
  }

  @Override
  public void close() {
    launchers.values().forEach(Launcher::close);
    cluster.close();
  }

  synchronized Launcher launcher(Contender backend) {
    return launchers.computeIfAbsent(
        backend, absent -> Launcher.open(backend.label, cluster.settings()));
  }

  private boolean isIdle() throws Exception {
    YarnClient yarn = cluster.yarnClient();
    return yarn.getApplications().stream()
            .allMatch(
                report -> report.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED)
        && yarn.getNodeReports().stream().allMatch(node -> node.getNumContainers() == 0);
  }

  /** Something to time. */
  interface Work {
    void run() throws Exception;
  }

  /**
   * Its queue runs one application at a time, so that behind the first the launches cost no
   * containers.
   */
  static AppSpec.Builder queued() {
    return AppSpec.command("sleep").args("3600").queue("single");
  }
}
