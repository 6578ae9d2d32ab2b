package io.yarnapp.cli.option;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.Size;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a program runs and with which resources. */
public final class PlacementOptions {
  @Option(
      names = "--memory",
      order = 20,
      paramLabel = "SIZE",
      description = "What the process may use, such as 2g (640m).")
  @Nullable Size memory;

  @Option(names = "--vcores", order = 21, paramLabel = "N", description = "Virtual cores (1).")
  @Nullable Integer vcores;

  @Option(
      names = "--resource",
      order = 22,
      paramLabel = "TYPE=N",
      description = "Another resource, such as yarn.io/gpu=1.")
  Map<String, Long> resources = new LinkedHashMap<>();

  @Option(names = "--queue", order = 23, paramLabel = "NAME", description = "The YARN queue.")
  @Nullable String queue;

  @Option(
      names = "--priority",
      order = 24,
      paramLabel = "N",
      description = "Priority in the queue; higher goes first.")
  @Nullable Integer priority;

  @Option(
      names = "--node-label",
      order = 25,
      paramLabel = "LABEL",
      description = "Run on a node with this label.")
  @Nullable String nodeLabel;

  @Option(
      names = "--docker-image",
      order = 26,
      paramLabel = "IMAGE",
      description = "Run in this image.")
  @Nullable String dockerImage;

  @Option(
      names = "--placement",
      order = 27,
      paramLabel = "WHERE",
      description = "shared with the ApplicationMaster, separate, or auto (the default).")
  Placement placement = Placement.AUTO;

  @Option(
      names = "--name",
      order = 28,
      paramLabel = "NAME",
      description = "The name that YARN and list show.")
  @Nullable String name;

  @Option(
      names = "--tag",
      order = 29,
      paramLabel = "TAG",
      description = "Add a tag to the application.")
  List<String> tags = new ArrayList<>();

  public void applyTo(AppSpec.Builder spec) {
    Optional.ofNullable(memory).ifPresent(spec::memory);
    Optional.ofNullable(vcores).ifPresent(spec::vcores);
    resources.forEach(spec::resource);
    Optional.ofNullable(queue).ifPresent(spec::queue);
    Optional.ofNullable(priority).ifPresent(spec::priority);
    Optional.ofNullable(nodeLabel).ifPresent(spec::nodeLabel);
    Optional.ofNullable(dockerImage).ifPresent(spec::dockerImage);
    spec.placement(placement);
    Optional.ofNullable(name).ifPresent(spec::name);
    tags.forEach(spec::tag);
  }
}
