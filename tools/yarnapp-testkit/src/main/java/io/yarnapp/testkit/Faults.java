package io.yarnapp.testkit;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ha.HAServiceProtocol;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.client.RMHAServiceTarget;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Breaks a running cluster. All but the containers need {@link ClusterBuilder#separateJvms}. */
public final class Faults {
  private final Daemons daemons;
  private final Configuration conf;

  Faults(Daemons daemons, Configuration conf) {
    this.daemons = daemons;
    this.conf = conf;
  }

  /** The ResourceManager. Of a pair it is the active one, and this waits until there is one. */
  public Daemon resourceManager() {
    if (!HAUtil.isHAEnabled(conf)) {
      return daemons.named(Daemons.RESOURCE_MANAGER);
    }
    List<String> active = new ArrayList<>();
    Waits.until(
        "an active ResourceManager",
        () -> active.addAll(Site.PAIR.stream().filter(this::isActive).collect(toList())));
    return daemons.named(active.get(0));
  }

  /** Kills the active ResourceManager, waits for the other, and starts the first as the standby. */
  public void failOver() {
    if (!HAUtil.isHAEnabled(conf)) {
      throw new IllegalStateException(
          "Cannot fail over with one ResourceManager; use highAvailability()");
    }
    Daemon old = resourceManager();
    old.kill();
    resourceManager();
    old.start();
  }

  /** The NodeManager that has no label. */
  public Daemon nodeManager() {
    return daemons.named(Daemons.NODE_MANAGER);
  }

  /** The NodeManager of one of the {@link ClusterBuilder#nodes}, which count from 1. */
  public Daemon nodeManager(int node) {
    return daemons.named(Daemons.onNode(Daemons.NODE_MANAGER, node));
  }

  /** The NodeManager of {@link ClusterBuilder#labelledNode}. */
  public Daemon labelledNodeManager() {
    return daemons.named(Daemons.LABELLED_NODE);
  }

  /** The NameNode; of two, the active one. */
  public Daemon nameNode() {
    return daemons.activeNameNode();
  }

  /** The DataNode. */
  public Daemon dataNode() {
    return daemons.named(Daemons.DATA_NODE);
  }

  /** The DataNode of one of the {@link ClusterBuilder#nodes}, which count from 1. */
  public Daemon dataNode(int node) {
    return daemons.named(Daemons.onNode(Daemons.DATA_NODE, node));
  }

  /** Kills the active NameNode of {@link ClusterBuilder#twoNameNodes}, and activates the other. */
  public void failOverNameNode() throws IOException {
    daemons.failOverNameNode();
  }

  /** All live containers, those that YARN has lost included. */
  public List<ContainerProcess> containers() {
    return daemons.containers();
  }

  /** The live containers of one application, oldest first. */
  public List<ContainerProcess> containers(String applicationId) {
    ApplicationId wanted = ApplicationId.fromString(applicationId);
    return containers().stream()
        .filter(
            container -> container.id().getApplicationAttemptId().getApplicationId().equals(wanted))
        .collect(toList());
  }

  private boolean isActive(String id) {
    YarnConfiguration one = new YarnConfiguration(conf);
    one.set(YarnConfiguration.RM_HA_ID, id);
    try {
      HAServiceProtocol admin = new RMHAServiceTarget(one).getHealthMonitorProxy(one, 2000, 0);
      try {
        return admin.getServiceStatus().getState() == HAServiceProtocol.HAServiceState.ACTIVE;
      } finally {
        RPC.stopProxy(admin);
      }
    } catch (IOException down) {
      return false;
    }
  }
}
