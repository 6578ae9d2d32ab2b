package io.yarnapp.hadoop.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import io.yarnapp.testkit.TestCluster;
import java.io.IOException;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class NamedNodesTest {
  @Test
  void onlyASubmissionThatFollowsAnotherNamesTheHostsAndRacks() throws IOException {
    TestCluster cluster = TestCluster.shared();
    try (ResourceManagerClient manager =
        new ResourceManagerClient(cluster.configuration(), UserGroupInformation.getCurrentUser())) {
      NamedNodes nodes = new NamedNodes(manager, io.yarnapp.core.record.Records.simulatedClock());

      assertThat(nodes.next()).isEmpty();
      assertThat(nodes.next())
          .containsExactlyInAnyOrder(
              "/default-rack", manager.runningNodes().get(0).getNodeId().getHost());
    }
  }
}
