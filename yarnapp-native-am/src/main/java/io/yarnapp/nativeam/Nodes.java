package io.yarnapp.nativeam;

import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.ContainerRun;
import io.yarnapp.hadoop.Containers;
import io.yarnapp.hadoop.Links;
import io.yarnapp.hadoop.Rights;
import io.yarnapp.hadoop.Tuning;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * The master's calls to NodeManagers. Another node is a better hope than minutes of waiting for
 * one.
 */
final class Nodes {
  private final ContainerRun here;
  private final NMClient client = NMClient.createNMClient();

  Nodes(ContainerRun here) {
    this.here = here;
    Configuration conf = Tuning.impatient(here.conf);
    conf.setLong(YarnConfiguration.CLIENT_NM_CONNECT_MAX_WAIT_MS, 5000);
    conf.setLong(YarnConfiguration.CLIENT_NM_CONNECT_RETRY_INTERVAL_MS, 500);
    client.init(conf);
    client.start();
  }

  /** Starts a supervisor in the container, and returns the watch on it. */
  Vigil start(Container container, RunRecord run) throws IOException, YarnException {
    ContainerLaunchContext launch = Launches.of(SupervisorMain.class, here.conf);
    launch.setLocalResources(new Links(run).resources(here.home, true));
    launch.getEnvironment().putAll(Containers.environment(run, here.conf, true));
    launch.setTokens(Rights.credentials());
    launch.setApplicationACLs(Rights.acls(run.spec));
    client.startContainer(container, launch);
    return new Vigil(here.journal, client, container);
  }
}
