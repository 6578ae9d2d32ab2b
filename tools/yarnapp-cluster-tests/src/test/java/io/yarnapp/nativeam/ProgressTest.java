package io.yarnapp.nativeam;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Placement;
import io.yarnapp.Run;
import io.yarnapp.testkit.ClusterExtension;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@ExtendWith(ClusterExtension.class)
@Execution(ExecutionMode.CONCURRENT)
class ProgressTest {
  @TempDir Path stage;

  @Test
  @Tag("cluster")
  void yarnShowsTheProgressOfAProgramBesideItsMaster(TestCluster cluster) throws Exception {
    assertProgressIsShown(Placement.SHARED, cluster);
  }

  @Test
  @Tag("placements")
  void yarnShowsTheProgressOfAProgramInItsOwnContainer(TestCluster cluster) throws Exception {
    assertProgressIsShown(Placement.SEPARATE, cluster);
  }

  private void assertProgressIsShown(Placement placement, TestCluster cluster) throws Exception {
    try (Launcher launcher = Launcher.open("native-am", cluster.settings())) {
      Run run =
          launcher.launch(
              AppSpec.builder(Waiter.class).args(stage.toString()).placement(placement).build());
      ApplicationId id = ApplicationId.fromString(run.status().applicationId());

      Awaitility.await()
          .dontCatchUncaughtExceptions()
          .atMost(Duration.ofMinutes(2))
          .untilAsserted(() ->
              assertThat(cluster.yarnClient().getApplicationReport(id).getProgress())
                  .isEqualTo(0.25f));

      run.cancel();
      run.await();
    }
  }
}
