package io.yarnapp.hadoop.doctor;

import static java.util.stream.Collectors.toList;

import io.yarnapp.hadoop.client.ClusterSession;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** What a NodeManager says of itself on its web port. Clients' files seldom have its settings. */
final class NodeFacts {
  private static final int NODES_TRIED = 2;

  private NodeFacts() {}

  static Finding memory(ClusterSession session) throws IOException {
    List<String> nodes =
        session.manager.runningNodes().stream()
            .limit(NODES_TRIED)
            .map(NodeReport::getHttpAddress)
            .collect(toList());
    return memory(new WebPages(session).settings(nodes));
  }

  /** As {@code ContainersMonitorImpl} and {@code ResourceHandlerModule} decide. */
  static Finding memory(Configuration node) {
    boolean leftToCgroups = node.getBoolean(YarnConfiguration.NM_MEMORY_RESOURCE_ENFORCED, true);
    boolean elastic = node.getBoolean(YarnConfiguration.NM_ELASTIC_MEMORY_CONTROL_ENABLED, false);
    boolean physical = node.getBoolean(YarnConfiguration.NM_PMEM_CHECK_ENABLED, true);
    boolean virtual = node.getBoolean(YarnConfiguration.NM_VMEM_CHECK_ENABLED, true);
    boolean hasCgroups =
        node.getBoolean(YarnConfiguration.NM_MEMORY_RESOURCE_ENABLED, false)
            && node.getTrimmed(YarnConfiguration.NM_CONTAINER_EXECUTOR, "")
                .endsWith("LinuxContainerExecutor");
    if (hasCgroups && leftToCgroups && !elastic) {
      return Finding.ok("memory", "cgroups hold each container to its memory");
    }
    if ((!leftToCgroups || elastic) && (physical || virtual)) {
      return Finding.ok(
          "memory",
          "the NodeManager kills a container that passes its limit of "
              + (physical && virtual ? "physical or virtual" : physical ? "physical" : "virtual")
              + " memory");
    }
    return new Finding(
        "memory",
        Finding.Level.ADVICE,
        "YARN enforces no memory limit, so a program that outgrows its container can starve the others on its node",
        "On the NodeManagers, turn cgroups on, or set "
            + YarnConfiguration.NM_MEMORY_RESOURCE_ENFORCED
            + " and "
            + YarnConfiguration.NM_VMEM_CHECK_ENABLED
            + " to false, and leave the check of physical memory on");
  }
}
