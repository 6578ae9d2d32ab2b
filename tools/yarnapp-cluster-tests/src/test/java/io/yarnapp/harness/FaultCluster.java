package io.yarnapp.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.soak.Trace;
import io.yarnapp.testkit.Faults;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A cluster of its own with a launcher for each backend, and the checks that fault tests share. */
public final class FaultCluster implements AutoCloseable {
  public static final List<String> BACKENDS = List.of("native-am", "mapreduce");
  private static final List<Placement> PLACEMENTS = List.of(Placement.SHARED, Placement.SEPARATE);
  public static final Duration PATIENCE = Duration.ofSeconds(90);

  public final TestCluster cluster;
  public final Faults faults;
  private final Map<String, Launcher> launchers = new ConcurrentHashMap<>();

  FaultCluster(TestCluster cluster) {
    this.cluster = cluster;
    faults = cluster.faults();
  }

  public static ConditionFactory await(String what) {
    return Awaitility.await(what)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(PATIENCE);
  }

  public Map<String, String> settings() {
    Map<String, String> settings = cluster.settings();
    settings.put("yarnapp.silence", "4s");
    settings.put("yarnapp.submit.grace", "3s");
    return settings;
  }

  public Launcher launcher(String backend) {
    return launcher(backend, Map.of());
  }

  public Launcher launcher(String backend, Map<String, String> more) {
    Map<String, String> all = settings();
    all.putAll(more);
    return launchers.computeIfAbsent(backend + more, absent -> Launcher.open(backend, all));
  }

  public Trace trace(String name) throws IOException {
    Path folder =
        Files.createTempDirectory(
            Files.createDirectories(cluster.directory().resolve("traces")), name + "-");
    // Containers may run as another Unix user.
    return new Trace(
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx")));
  }

  /** Begins a launch on a thread of its own. */
  public TracedLaunch launch(String backend, String name, UnaryOperator<AppSpec.Builder> options)
      throws IOException {
    Trace trace = trace(backend + "-" + name);
    AppSpec spec = options.apply(trace.spec()).build();
    FutureTask<Run> launch = new FutureTask<>(() -> launcher(backend).launch(spec));
    new Thread(launch, trace.key()).start();
    return new TracedLaunch(trace, launch);
  }

  /** Begins the same launch on each backend. */
  public List<TracedLaunch> launchOnBoth(String name, UnaryOperator<AppSpec.Builder> options)
      throws IOException {
    List<TracedLaunch> launches = new ArrayList<>();
    for (String backend : BACKENDS) {
      launches.add(launch(backend, name, options));
    }
    return launches;
  }

  /** Begins the same launch on each backend, in each placement. */
  public List<TracedLaunch> launchEveryWay(String name, UnaryOperator<AppSpec.Builder> options)
      throws IOException {
    List<TracedLaunch> launches = new ArrayList<>();
    for (Placement placement : PLACEMENTS) {
      launches.addAll(launchOnBoth(name, spec -> options.apply(spec).placement(placement)));
    }
    return launches;
  }

  /**
   * Runs a spec on each backend in each placement and in a pool, with more settings, and returns
   * the runs that had no pool once all have succeeded.
   */
  public List<Run> succeedEveryWay(Map<String, String> more, AppSpec.Builder spec)
      throws InterruptedException, TimeoutException {
    List<Run> runs = new ArrayList<>();
    for (String backend : BACKENDS) {
      Launcher launcher = launcher(backend, more);
      PLACEMENTS.forEach(placement -> runs.add(launcher.launch(spec.placement(placement).build())));
    }
    Launcher pools = launcher("native-am", more);
    Run pooled = pools.launch(spec.build().toBuilder().pool("site").build());
    for (Run run : Stream.concat(runs.stream(), Stream.of(pooled)).toList()) {
      Outcome outcome = run.await(PATIENCE);
      assertThat(outcome.succeeded())
          .as("%s: %s%n%s", run.status().applicationId(), outcome, outcome.stderrTail())
          .isTrue();
    }
    pools.stopPool("site");
    return runs;
  }

  public ApplicationReport report(Run run) throws IOException, YarnException {
    return cluster
        .yarnClient()
        .getApplicationReport(ApplicationId.fromString(run.status().applicationId()));
  }

  /** Waits until nothing is left that could start a program, so that a count of starts is final. */
  public void awaitQuiet() {
    await("the cluster to be idle")
        .pollInterval(Duration.ofMillis(200))
        .untilAsserted(() -> {
          assertThat(liveApplications()).extracting(ApplicationReport::getName).isEmpty();
          assertThat(faults.containers()).isEmpty();
        });
  }

  public List<ApplicationReport> liveApplications() throws IOException, YarnException {
    EnumSet<YarnApplicationState> live =
        EnumSet.complementOf(
            EnumSet.of(
                YarnApplicationState.FINISHED,
                YarnApplicationState.FAILED,
                YarnApplicationState.KILLED));
    return cluster.yarnClient().getApplications(live);
  }

  public void awaitNoStaging() {
    await("staging to be removed")
        .pollInterval(Duration.ofMillis(200))
        .untilAsserted(() ->
            assertThat(
                    cluster
                        .fileSystem()
                        .globStatus(new org.apache.hadoop.fs.Path(".yarnapp/staging/*/.staging/*")))
                .isEmpty());
  }

  public void closeLaunchers() {
    launchers.values().forEach(Launcher::close);
    launchers.clear();
  }

  @Override
  public void close() {
    try (cluster) {
      closeLaunchers();
    }
  }
}
