package io.yarnapp.cli.option;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a program runs and how it is known there. */
public final class PlacementOptions {
  @Option(
      names = "--pool",
      order = 19,
      paramLabel = "NAME",
      description = "Run in this pool of warm containers, which starts if need be.")
  @Nullable String pool;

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
    Optional.ofNullable(pool).ifPresent(spec::pool);
    spec.placement(placement);
    Optional.ofNullable(name).ifPresent(spec::name);
    tags.forEach(spec::tag);
  }
}
