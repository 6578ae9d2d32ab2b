package io.yarnapp.nativeam;

import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.Workload;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.security.ContainerAccess;
import io.yarnapp.hadoop.yarn.ContainerClassPath;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * The master's calls to NodeManagers. Another node is a better hope than minutes of waiting for
 * one.
 */
final class NodeManagers {
  private final ContainerClients clients;
  private final NMClient client = NMClient.createNMClient();

  NodeManagers(ContainerClients clients) {
    this.clients = clients;
    Configuration conf = ClientTuning.impatient(clients.conf);
    conf.setLong(YarnConfiguration.CLIENT_NM_CONNECT_MAX_WAIT_MS, 5000);
    conf.setLong(YarnConfiguration.CLIENT_NM_CONNECT_RETRY_INTERVAL_MS, 500);
    client.init(conf);
    client.start();
  }

  /** Starts a main class that supervises programs in the container. */
  void start(
      Container container,
      Class<?> main,
      String argument,
      Workload run,
      Map<String, LocalResource> files)
      throws IOException, YarnException {
    ContainerLaunchContext launch = ContainerLaunches.of(main, argument, clients.conf);
    launch.setLocalResources(files);
    launch.getEnvironment().putAll(ContainerCommands.environment(run, clients.conf, true));
    ContainerClassPath.addTo(launch.getEnvironment(), "supervisor");
    launch.setTokens(ContainerAccess.credentials(clients.home.user));
    launch.setApplicationACLs(ContainerAccess.acls(run.spec()));
    client.startContainer(container, launch);
  }

  /** Returns the request for one container with a supervisor. */
  AMRMClient.ContainerRequest requestFor(Workload run) {
    ContainerLayout layout = new ContainerLayout(run.spec(), clients.conf, false);
    return new AMRMClient.ContainerRequest(
        layout.program(),
        null,
        null,
        Priority.newInstance(1),
        true,
        layout.programLabel().orElse(null));
  }

  /** Returns why a container counts as gone, unless its node says that it is there. */
  Optional<String> absenceOf(Container container) {
    try {
      return client.getContainerStatus(container.getId(), container.getNodeId()).getState()
              != ContainerState.COMPLETE
          ? Optional.empty()
          : Optional.of("it has ended, and the ResourceManager has not said why");
    } catch (IOException | YarnException e) {
      return Optional.of(
          "it is silent, and its node "
              + container.getNodeId()
              + " does not vouch for it: "
              + Texts.cause(e));
    }
  }
}
