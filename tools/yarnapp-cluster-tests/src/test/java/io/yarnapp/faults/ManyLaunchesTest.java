package io.yarnapp.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.TracedLaunch;
import io.yarnapp.testkit.TestCluster;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;

/** A scheduler stays up for months, so a launch must leave nothing behind in its JVM. */
@Tag("faults")
@Isolated
class ManyLaunchesTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  @Test
  void aThousandLaunchesLeaveThreadsDescriptorsAndHeapLevel() throws Exception {
    try (FaultCluster site = CLUSTERS.start(TestCluster.builder())) {
      FileSystem callers = FileSystem.get(site.cluster.configuration());
      // The queue runs one application at a time, so the rest cost no containers.
      TracedLaunch blocker = site.launch("native-am", "blocker", spec -> spec.queue("single"));
      blocker.awaitWorking();

      launchAndCancel(site, 100);
      Usage before = Usage.now();
      launchAndCancel(site, 900);

      FaultCluster.await("connections to close")
          .pollInterval(Duration.ofSeconds(1))
          .untilAsserted(() -> {
            Usage after = Usage.now();
            assertThat(after.threads).isLessThan(before.threads + 10);
            assertThat(after.descriptors).isLessThan(before.descriptors + 20);
            assertThat(after.heap).isLessThan(before.heap + (10 << 20));
          });
      blocker.succeed();
      blocker.expect(RunState.SUCCEEDED);
      site.awaitNoStaging();
      site.closeLaunchers();
      assertThat(callers.exists(callers.getHomeDirectory())).isTrue();
    }
  }

  private static void launchAndCancel(FaultCluster site, int count) throws InterruptedException {
    AppSpec spec = AppSpec.command("true").queue("single").build();
    for (int i = 0; i < count; i++) {
      Run run = site.launcher(FaultCluster.BACKENDS.get(i % 2)).launch(spec);
      run.cancel();
      assertThat(run.await().state()).isEqualTo(RunState.CANCELLED);
    }
  }

  private record Usage(int threads, int descriptors, long heap) {
    static Usage now() {
      ManagementFactory.getMemoryMXBean().gc();
      return new Usage(
          ManagementFactory.getThreadMXBean().getThreadCount(),
          new File("/proc/self/fd").list().length,
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
  }
}
