package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.soak.Trace;
import io.yarnapp.testkit.Faults;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A cluster of its own with a launcher for each backend, and the checks that fault tests share. */
final class FaultCluster implements AutoCloseable {
  static final List<String> BACKENDS = List.of("native-am", "mapreduce");
  static final Duration PATIENCE = Duration.ofSeconds(90);

  final TestCluster cluster;
  final Faults faults;
  private final Map<String, Launcher> launchers = new ConcurrentHashMap<>();

  FaultCluster(TestCluster cluster) {
    this.cluster = cluster;
    faults = cluster.faults();
  }

  static ConditionFactory await(String what) {
    return Awaitility.await(what)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(PATIENCE);
  }

  Map<String, String> settings() {
    Map<String, String> settings = cluster.settings();
    settings.put("yarnapp.silence", "4s");
    settings.put("yarnapp.submit.grace", "3s");
    return settings;
  }

  Launcher launcher(String backend) {
    return launchers.computeIfAbsent(backend, name -> Launcher.open(name, settings()));
  }

  Trace trace(String name) throws IOException {
    return new Trace(
        Files.createTempDirectory(
            Files.createDirectories(cluster.directory().resolve("traces")), name + "-"));
  }

  /** Begins a launch on a thread of its own. */
  TracedLaunch launch(String backend, String name, UnaryOperator<AppSpec.Builder> options)
      throws IOException {
    Trace trace = trace(backend + "-" + name);
    AppSpec spec = options.apply(trace.spec()).build();
    FutureTask<Run> launch = new FutureTask<>(() -> launcher(backend).launch(spec));
    new Thread(launch, trace.key()).start();
    return new TracedLaunch(trace, launch);
  }

  /** Begins the same launch on each backend. */
  List<TracedLaunch> launchOnBoth(String name, UnaryOperator<AppSpec.Builder> options)
      throws IOException {
    List<TracedLaunch> launches = new ArrayList<>();
    for (String backend : BACKENDS) {
      launches.add(launch(backend, name, options));
    }
    return launches;
  }

  /** Waits until nothing is left that could start a program, so that a count of starts is final. */
  void awaitQuiet() {
    await("the cluster to be idle")
        .pollInterval(Duration.ofMillis(200))
        .untilAsserted(
            () -> {
              assertThat(liveApplications()).extracting(ApplicationReport::getName).isEmpty();
              assertThat(faults.containers()).isEmpty();
            });
  }

  List<ApplicationReport> liveApplications() throws IOException, YarnException {
    EnumSet<YarnApplicationState> live =
        EnumSet.complementOf(
            EnumSet.of(
                YarnApplicationState.FINISHED,
                YarnApplicationState.FAILED,
                YarnApplicationState.KILLED));
    return cluster.yarnClient().getApplications(live);
  }

  void awaitNoStaging() {
    await("staging to be removed")
        .pollInterval(Duration.ofMillis(200))
        .untilAsserted(
            () ->
                assertThat(
                        cluster
                            .fileSystem()
                            .globStatus(
                                new org.apache.hadoop.fs.Path(".yarnapp/staging/*/.staging/*")))
                    .isEmpty());
  }

  void closeLaunchers() {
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
