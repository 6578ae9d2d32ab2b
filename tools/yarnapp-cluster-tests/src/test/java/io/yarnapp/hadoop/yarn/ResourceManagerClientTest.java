package io.yarnapp.hadoop.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.loss.LossJudge;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Records;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ResourceManagerClientTest {
  private final YarnClient yarn = TestCluster.shared().yarnClient();

  /** An unmanaged application needs no container, and stays until it is killed. */
  private ApplicationId submitJobOf(RunRecord run) throws IOException, YarnException {
    ApplicationSubmissionContext job = yarn.createApplication().getApplicationSubmissionContext();
    job.setUnmanagedAM(true);
    job.setAMContainerSpec(ContainerLaunchContext.newInstance(null, null, null, null, null, null));
    job.setApplicationTags(Set.of(ResourceManagerClient.childTags(run).split(",", -1)));
    return yarn.submitApplication(job);
  }

  @Test
  void aSlowClientThatSettlesAnAttemptLeavesTheJobsOfTheNextAlone(@TempDir Path folder)
      throws Exception {
    Journal journal =
        Records.launch(new DiskStore(folder), AppSpec.builder("Main").restarts(1), Ticker.SYSTEM);
    Claim first = Records.claim(journal);
    ApplicationId old = submitJobOf(journal.known());
    Records.lose(journal, first, ContainerExit.lost(""));
    Records.claim(journal);
    ApplicationId current = submitJobOf(journal.known());

    try (ResourceManagerClient manager =
        new ResourceManagerClient(
            TestCluster.shared().configuration(), UserGroupInformation.getCurrentUser())) {
      new LossJudge(journal, Ticker.SYSTEM, manager::killChildren)
          .settle(first, ContainerExit.lost(""));
    }

    Awaitility.await()
        .until(() ->
            yarn.getApplicationReport(old).getYarnApplicationState()
                == YarnApplicationState.KILLED);
    assertThat(yarn.getApplicationReport(current).getYarnApplicationState())
        .isEqualTo(YarnApplicationState.ACCEPTED);
  }
}
