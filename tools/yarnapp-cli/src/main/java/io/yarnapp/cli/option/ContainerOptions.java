package io.yarnapp.cli.option;

import io.yarnapp.AppSpec;
import io.yarnapp.Size;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which container a program or a pool's worker gets, with which rights. */
public final class ContainerOptions {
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
      names = "--file-system",
      order = 51,
      paramLabel = "URI",
      description = "Another file system for which the program needs a token.")
  List<String> fileSystems = new ArrayList<>();

  @Option(
      names = "--token",
      order = 51,
      paramLabel = "SERVICE",
      description = "Under Kerberos, get a token for hive or hbase.")
  List<String> tokens = new ArrayList<>();

  @Option(
      names = "--view-acl",
      order = 53,
      paramLabel = "ACL",
      description = "Who else may see it in YARN, as \"ann,bob ops\".")
  @Nullable String viewAcl;

  @Option(
      names = "--modify-acl",
      order = 54,
      paramLabel = "ACL",
      description = "Who else may kill it through YARN.")
  @Nullable String modifyAcl;

  public boolean isEmpty() {
    return resources.isEmpty()
        && fileSystems.isEmpty()
        && tokens.isEmpty()
        && Stream.of(memory, vcores, queue, priority, nodeLabel, dockerImage, viewAcl, modifyAcl)
            .allMatch(Objects::isNull);
  }

  public void applyTo(AppSpec.Builder spec) {
    Optional.ofNullable(memory).ifPresent(spec::memory);
    Optional.ofNullable(vcores).ifPresent(spec::vcores);
    resources.forEach(spec::resource);
    Optional.ofNullable(queue).ifPresent(spec::queue);
    Optional.ofNullable(priority).ifPresent(spec::priority);
    Optional.ofNullable(nodeLabel).ifPresent(spec::nodeLabel);
    Optional.ofNullable(dockerImage).ifPresent(spec::dockerImage);
    fileSystems.forEach(spec::fileSystem);
    tokens.forEach(spec::token);
    Optional.ofNullable(viewAcl).ifPresent(spec::viewAcl);
    Optional.ofNullable(modifyAcl).ifPresent(spec::modifyAcl);
  }
}
