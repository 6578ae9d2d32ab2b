package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunFilter;
import io.yarnapp.RunState;
import io.yarnapp.core.Threads;
import io.yarnapp.core.client.Engine;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.TracedLaunch;
import io.yarnapp.soak.Trace;
import io.yarnapp.testkit.ContainerProcess;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** File systems hang or are away, and a run goes on under a client that is set up differently. */
@Tag("faults")
class OutagesTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static FaultCluster site;

  @BeforeAll
  static void startCluster() throws IOException {
    site = CLUSTERS.start(TestCluster.builder());
  }

  @AfterAll
  static void stopCluster() {
    site.close();
  }

  @AfterEach
  void closeLaunchers() {
    site.closeLaunchers();
  }

  private static void forgetAllApplications() {
    site.faults.resourceManager().kill();
    site.faults.containers().forEach(ContainerProcess::kill);
    site.faults.resourceManager().start();
  }

  @Test
  void whileTheNameNodeHangsEveryCallEndsAndNamesIt() throws Exception {
    TracedLaunch running = site.launch("native-am", "hang", spec -> spec);
    running.awaitWorking();
    Launcher launcher = site.launcher("native-am");
    Trace never = site.trace("never");
    AppSpec late =
        AppSpec.command("touch")
            .args(never.folder() + "/started")
            .startTimeout(Duration.ofSeconds(3))
            .build();
    List<ThrowingCallable> calls =
        List.of(
            () -> running.run().await(Duration.ofSeconds(5)),
            () -> running.run().status(),
            () -> launcher.attach(running.trace().key()),
            () -> launcher.list(RunFilter.newest(1)),
            () -> launcher.launch(late));

    site.faults.nameNode().pause();
    try {
      List<FutureTask<Throwable>> errors =
          calls.stream().map(call -> Threads.start("caller", () -> catchThrowable(call))).toList();
      FaultCluster.await("the calls to end")
          .atMost(Duration.ofSeconds(45))
          .until(() -> errors.stream().allMatch(Future::isDone));
      for (Future<Throwable> error : errors) {
        assertThat(error.get()).hasMessageContaining("The NameNode hdfs://");
      }
      assertThat(errors.get(4).get()).hasMessageEndingWith("Nothing started");
    } finally {
      site.faults.nameNode().resume();
    }

    running.succeed();
    running.expect(RunState.SUCCEEDED);
    site.awaitQuiet();
    assertThat(never.folder()).isEmptyDirectory();
  }

  @Test
  void safeModeIsNamedAsTheCause() throws Exception {
    Launcher launcher = site.launcher("native-am");
    assertThat(launcher.launch(AppSpec.command("true").build()).await().succeeded()).isTrue();
    try (DistributedFileSystem hdfs = (DistributedFileSystem) site.cluster.fileSystem("hadoop")) {
      hdfs.setSafeMode(SafeModeAction.ENTER);
      try {
        assertThatThrownBy(() -> launcher.launch(AppSpec.command("true").build()))
            .hasMessageEndingWith("is in safe mode, and takes no changes. Nothing started");
      } finally {
        hdfs.setSafeMode(SafeModeAction.LEAVE);
      }
    }
  }

  @Test
  void aRestartWaitsForASecondFileSystemThatIsDown() throws Exception {
    FileSystem hdfs = site.cluster.fileSystem();
    hdfs.create(new org.apache.hadoop.fs.Path("/tmp/input")).close();
    try (Forwarder second = new Forwarder(hdfs.getUri().getPort())) {
      List<TracedLaunch> launches =
          site.launchOnBoth(
              "second",
              spec -> spec.restarts(1).file("hdfs://localhost:" + second.port() + "/tmp/input"));
      launches.forEach(TracedLaunch::awaitWorking);

      second.setDown(true);
      forgetAllApplications();
      FaultCluster.await("many submissions to meet the outage")
          .until(() ->
              second.turnedAway() > 20
                  || launches.stream().anyMatch(launch -> launch.run().future().isDone()));
      second.setDown(false);

      launches.forEach(launch -> launch.awaitWorking(2));
      launches.forEach(TracedLaunch::succeed);
      launches.forEach(launch -> launch.expect(RunState.SUCCEEDED));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"native-am", "mapreduce"})
  void anotherClientSubmitsARunAsItWasLaunchedWithItsOwnCredentialsAndSaysSo(String backend)
      throws Exception {
    site.launch("native-am", "blocker", spec -> spec.queue("single")).awaitWorking();
    site.closeLaunchers();
    Map<String, String> settings = site.settings();
    settings.put("fs.s3a.secret.key", "hush");
    Map<String, String> first = new HashMap<>(settings);
    first.put(MRJobConfig.QUEUE_NAME, "single");
    first.put(MRJobConfig.JOB_TAGS, "nightly");
    AppSpec spec =
        AppSpec.command("sh")
            .args("-c", "grep -c hush $HADOOP_CONF_DIR/core-site.xml; echo $KRB5CCNAME")
            .secretEnv("KRB5CCNAME", System.getenv("KRB5CCNAME"))
            .build();
    String id;
    try (Launcher launcher = Launcher.open(backend, first)) {
      id = launcher.launch(spec).id();
    }
    forgetAllApplications();

    try (Socket nobody = new Socket()) {
      nobody.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      settings.put(YarnConfiguration.RM_ADDRESS, "localhost:" + nobody.getLocalPort());
      try (Engine other = (Engine) Launcher.open("native-am", settings)) {
        List<String> notices = new CopyOnWriteArrayList<>();
        other.onNotice(notices::add);
        Run run = other.attach(id);

        assertThat(run.await(FaultCluster.PATIENCE).succeeded()).isTrue();
        assertThat(run.stdout()).isEqualTo("1\n" + System.getenv("KRB5CCNAME") + "\n");
        String application = run.status().applicationId();
        ApplicationReport report =
            site.cluster.yarnClient().getApplicationReport(ApplicationId.fromString(application));
        assertThat(report.getQueue()).endsWith("single");
        assertThat(report.getApplicationTags()).contains("nightly");
        assertThat(notices).singleElement().asString().contains(id, application);
      }
    }
    site.awaitQuiet();
  }

  @Test
  void stagingThatAKilledMasterAndAKilledClientLeftIsSwept() throws Exception {
    Run run = site.launcher("mapreduce").launch(AppSpec.command("true").build());
    assertThat(run.await(FaultCluster.PATIENCE).succeeded()).isTrue();
    FileSystem hdfs = site.cluster.fileSystem();

    hdfs.mkdirs(
        new org.apache.hadoop.fs.Path(
            ".yarnapp/staging/" + hdfs.getHomeDirectory().getName() + "/.staging/job_1_0001"));

    site.awaitNoStaging();
  }
}
