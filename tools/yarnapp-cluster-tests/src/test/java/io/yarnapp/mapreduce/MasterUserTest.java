package io.yarnapp.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.testkit.ClusterExtension;
import io.yarnapp.testkit.TestCluster;
import java.util.Map;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@ExtendWith(ClusterExtension.class)
@Execution(ExecutionMode.CONCURRENT)
@Tag("cluster")
class MasterUserTest {
  /** As the node's user, a second master could not remove the submitter's staging. */
  @Test
  void theMasterLogsInAsTheSubmitter(TestCluster cluster) throws Exception {
    Map<String, String> settings = cluster.settings();
    settings.put("yarn.app.mapreduce.am.env.HADOOP_USER_NAME", "nobody");
    try (Launcher launcher = Launcher.open("mapreduce", settings)) {
      Run run =
          launcher.launch(AppSpec.command("sh").args("-c", "cat /proc/$PPID/environ").build());

      assertThat(run.await().succeeded()).isTrue();
      assertThat(run.stdout().split("\0", -1))
          .contains("HADOOP_USER_NAME=" + UserGroupInformation.getCurrentUser().getShortUserName());
    }
  }
}
