package io.yarnapp.hadoop.client;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.Refusal;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Refuses a group that could not start even if its queue were empty. */
final class GroupFit {
  private GroupFit() {}

  static void check(AppSpec spec, Configuration conf, ResourceManagerClient manager)
      throws IOException {
    ContainerLayout layout = new ContainerLayout(spec, conf, false);
    String queue = ApplicationPlan.queue(spec, conf);
    Optional<QueueInfo> info = manager.queue(queue);
    String usual =
        layout
            .applicationLabel()
            .orElse(info.map(QueueInfo::getDefaultNodeLabelExpression).orElse(""));
    String label = layout.programLabel().orElse(usual);
    long each = allocated(layout.programMb(), conf);
    long master =
        layout.masterLabel().orElse(usual).equals(label)
            ? allocated(layout.master().getMemorySize(), conf)
            : 0;
    List<Resource> nodes =
        manager.runningNodes().stream()
            .filter(node ->
                label.isEmpty()
                    ? node.getNodeLabels().isEmpty()
                    : node.getNodeLabels().contains(label))
            .map(NodeReport::getCapability)
            .collect(toList());
    long memory = nodes.stream().mapToLong(Resource::getMemorySize).sum();
    long limit =
        Math.min(memory, info.map(found -> maximumOf(found, label, memory)).orElse(memory));
    long room =
        Math.min(
            Math.max(0, limit - master) / each,
            nodes.stream().mapToLong(node -> roomOn(node, each, spec)).sum());
    if (room < spec.instances()) {
      throw new Refusal(
          String.format(
              "%s instances of %s each must start together, and the queue %s has at most %s, which is room for %s; lower instances() or memory(), or set startTimeout() or --start-timeout to wait for a cluster that grows",
              spec.instances(), Size.ofMebibytes(each), queue, Size.ofMebibytes(limit), room));
    }
  }

  /** Whether cores count depends on a setting of the scheduler's that clients do not have. */
  private static long roomOn(Resource node, long memory, AppSpec spec) {
    return spec.resources().entrySet().stream()
        .mapToLong(wanted -> node.getResourceValue(wanted.getKey()) / wanted.getValue())
        .reduce(node.getMemorySize() / memory, Math::min);
  }

  /** The Capacity Scheduler gives a limit for each label, and the Fair Scheduler one in all. */
  private static long maximumOf(QueueInfo queue, String label, long unlimited) {
    return Optional.ofNullable(queue.getQueueConfigurations())
        .map(byLabel -> byLabel.get(label))
        .map(limits -> (long) Math.ceil(limits.getAbsoluteMaxCapacity() * (double) unlimited))
        .filter(memory -> memory > 0)
        .orElseGet(() -> fairMaximumOf(queue).orElse(unlimited));
  }

  /** Hadoop's clients can read it from 3.4 on. */
  private static Optional<Long> fairMaximumOf(QueueInfo queue) {
    try {
      return Optional.of((Long) QueueInfo.class.getMethod("getMaxResourceMemory").invoke(queue))
          .filter(memory -> memory > 0);
    } catch (ReflectiveOperationException older) {
      return Optional.empty();
    }
  }

  private static long allocated(long memory, Configuration conf) {
    long step =
        Math.max(
            1,
            conf.getInt(
                YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB,
                YarnConfiguration.DEFAULT_RM_SCHEDULER_MINIMUM_ALLOCATION_MB));
    return -Math.floorDiv(-memory, step) * step;
  }
}
