package io.yarnapp.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.Stage;
import io.yarnapp.testkit.contract.programs.Waiter;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Tag("placements")
@Execution(ExecutionMode.CONCURRENT)
class TaskResourceTest {
  @Test
  void theMapTaskAloneHoldsTheResource(@TempDir Path folder) throws Exception {
    Stage stage = new Stage(folder);
    TestCluster cluster = TestCluster.shared();
    try (Launcher launcher = Launcher.open(cluster.settings())) {
      Run run =
          launcher.launch(
              AppSpec.builder(Waiter.class).args(stage.toString()).resource("licence", 3).build());
      org.awaitility.Awaitility.await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> run.status().state() != RunState.PENDING);

      ApplicationId application = ApplicationId.fromString(run.status().applicationId());
      assertThat(
              cluster.yarnClient().getContainers(ApplicationAttemptId.newInstance(application, 1)))
          .extracting(container -> container.getAllocatedResource().getResourceValue("licence"))
          .containsExactlyInAnyOrder(0L, 3L);
      stage.mark(Stage.RELEASED);
      assertThat(run.await().succeeded()).isTrue();
    }
  }
}
