package io.yarnapp.hadoop.security;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.client.util.YarnClientUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** A run, and the clients through which its tokens are fetched. */
public final class TokenContext {
  final Workload run;
  final Configuration conf;
  final UserFolder home;
  final ResourceManagerClient manager;

  /** Whether this is a container, where any token that cannot be had stays as it is. */
  final boolean refreshing;

  /** Takes the clients of the run's owner. */
  public TokenContext(
      Workload run,
      Configuration conf,
      UserFolder home,
      ResourceManagerClient manager,
      boolean refreshing) {
    this.run = run;
    this.conf = conf;
    this.home = home;
    this.manager = manager;
    this.refreshing = refreshing;
  }

  /** Returns the principal of the ResourceManager. */
  String renewer() throws IOException {
    String renewer = YarnClientUtils.getRmPrincipal(conf);
    if (renewer == null || renewer.isEmpty()) {
      throw new Refusal(
          "the configuration lacks "
              + YarnConfiguration.RM_PRINCIPAL
              + ", who renews a run's tokens");
    }
    return renewer;
  }
}
