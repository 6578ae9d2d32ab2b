package io.yarnapp.hadoop.client;

import static java.util.stream.Collectors.toList;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import io.yarnapp.core.Refusal;
import io.yarnapp.hadoop.startup.Shortcut;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import io.yarnapp.internal.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.protocolrecords.GetAllResourceTypeInfoRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetClusterNodeLabelsRequest;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceTypeInfo;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/** Refuses what a cluster lacks, and any text that YARN itself must read and could misread. */
final class ClusterChecks {
  private static final Pattern WORD =
      Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.@/:+=-]{0,254}");
  private static final Pattern TAG = Pattern.compile("[\\x20-\\x7e&&[^,]]{1,100}");

  private ClusterChecks() {}

  static void text(AppSpec spec, Configuration conf) {
    word("queue", Optional.of(ApplicationPlan.queue(spec, conf)));
    word("node label", spec.nodeLabel());
    word("Docker image", spec.dockerImage());
    spec.resources().keySet().forEach(type -> word("resource type", Optional.of(type)));
    word("setting " + Settings.LOCALE, Optional.of(ContainerCommands.locale(conf)));
    Shortcut.parse(conf.get(Settings.SHORTCUTS_OFF, ""));
    Set<String> tags = ApplicationPlan.tags(spec, conf);
    for (String tag : tags) {
      if (!TAG.matcher(tag).matches()) {
        throw new Refusal(
            "a tag has 1 to 100 printable ASCII characters and no comma: \"" + tag + "\"");
      }
    }
    int most = ApplicationPlan.maxTags(conf);
    if (tags.size() > most) {
      throw new Refusal("YARN allows " + most + " tags, of which yarnapp takes one: " + tags);
    }
  }

  private static void word(String what, Optional<String> value) {
    if (value.isPresent() && !WORD.matcher(value.get()).matches()) {
      throw new Refusal("this is not a valid " + what + ": \"" + value.get() + "\"");
    }
  }

  static void capacity(AppSpec spec, Resource limit, Configuration conf) {
    if (new ContainerLayout(spec, conf, true).programMb() > limit.getMemorySize()) {
      throw new Refusal(
          String.format(
              "%s and the supervisor's %s are above this cluster's %s container limit; lower memory() or --memory",
              spec.memory(),
              Size.ofMebibytes(ContainerLayout.SUPERVISOR_MB),
              Size.ofMebibytes(limit.getMemorySize())));
    }
    if (spec.vcores() > limit.getVirtualCores()) {
      throw new Refusal(
          spec.vcores()
              + " vcores are above this cluster's limit of "
              + limit.getVirtualCores()
              + "; lower vcores() or --vcores");
    }
    // YARN would lower the priority without a word.
    if (spec.priority().orElse(0) > 0
        && conf.getTrimmed(YarnConfiguration.RM_SCHEDULER, "").endsWith("FairScheduler")) {
      throw new Refusal(
          "this cluster's Fair Scheduler has no priorities: " + spec.priority().get());
    }
    int top = conf.getInt(YarnConfiguration.MAX_CLUSTER_LEVEL_APPLICATION_PRIORITY, 0);
    if (spec.priority().orElse(0) > top) {
      throw new Refusal(
          String.format(
              "the priority %s is above this cluster's highest, %s (%s)",
              spec.priority().get(),
              top,
              YarnConfiguration.MAX_CLUSTER_LEVEL_APPLICATION_PRIORITY));
    }
  }

  /** Takes the site's labels too: MapReduce would ask again and again for one that is absent. */
  static void labels(ContainerLayout layout, ResourceManagerClient manager) throws IOException {
    Set<String> wanted = new TreeSet<>();
    layout.masterLabel().ifPresent(wanted::add);
    layout.applicationLabel().ifPresent(wanted::add);
    layout.programLabel().filter(label -> !layout.shared()).ifPresent(wanted::add);
    if (!wanted.isEmpty()) {
      List<NodeLabel> labels =
          manager.call(rm ->
              rm.getClusterNodeLabels(GetClusterNodeLabelsRequest.newInstance())
                  .getNodeLabelList());
      wanted.forEach(label -> among("node label", label, labels.stream().map(NodeLabel::getName)));
    }
  }

  /** Also teaches this JVM the cluster's types, without which Hadoop's records drop them. */
  static void resourceTypes(AppSpec spec, ResourceManagerClient manager) throws IOException {
    if (spec.resources().isEmpty()) {
      return;
    }
    List<ResourceTypeInfo> types =
        manager.call(rm ->
            rm.getResourceTypeInfo(GetAllResourceTypeInfoRequest.newInstance())
                .getResourceTypeInfo());
    for (String type : spec.resources().keySet()) {
      among(
          "extra resource type",
          type,
          types.stream()
              .map(ResourceTypeInfo::getName)
              .filter(name -> !name.matches("memory-mb|vcores")));
    }
    if (!knowsResourceTypes(spec)) {
      ResourceUtils.reinitializeResources(types);
    }
  }

  static boolean knowsResourceTypes(AppSpec spec) {
    return spec.resources().isEmpty()
        || ResourceUtils.getResourceTypes().keySet().containsAll(spec.resources().keySet());
  }

  static void resourceAmounts(AppSpec spec, Resource limit) {
    spec.resources()
        .forEach((type, amount) -> {
          if (amount > limit.getResourceValue(type)) {
            throw new Refusal(
                amount
                    + " of "
                    + type
                    + " is above this cluster's container limit of "
                    + limit.getResourceValue(type));
          }
        });
  }

  private static void among(String what, String wanted, Stream<String> present) {
    List<String> found = present.sorted().collect(toList());
    if (!found.contains(wanted)) {
      throw new Refusal(
          "this cluster has no "
              + what
              + " \""
              + wanted
              + "\"; found: "
              + (found.isEmpty() ? "none" : String.join(", ", found)));
    }
  }
}
