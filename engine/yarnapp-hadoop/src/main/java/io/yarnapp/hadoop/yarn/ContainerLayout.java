package io.yarnapp.hadoop.yarn;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import org.apache.hadoop.yarn.api.records.Resource;

/** Which containers a spec needs, and how large. */
public final class ContainerLayout {
  /** What a supervisor may use, in MiB, even inside MapReduce's ApplicationMaster. */
  public static final long SUPERVISOR_MB = 384;

  /** The size of an ApplicationMaster that has no program beside it. */
  private static final long MASTER_MB = 512;

  /** What a plain MapReduce job's ApplicationMaster takes from a queue's share for them. */
  private static final long MAX_SHARED_MB = 2048;

  private final AppSpec spec;
  private final boolean canShare;

  public ContainerLayout(AppSpec spec) {
    this(spec, true);
  }

  public ContainerLayout(AppSpec spec, boolean canShare) {
    this.spec = spec;
    this.canShare = canShare;
  }

  /** Returns whether the program runs in the ApplicationMaster's container. */
  public boolean shared() {
    return spec.placement() == Placement.AUTO
        ? canShare
            && programMb() <= MAX_SHARED_MB
            && spec.resources().isEmpty()
            && !spec.dockerImage().isPresent()
        : spec.placement() == Placement.SHARED;
  }

  /** Returns the size of the container that holds the program and its supervisor. */
  public long programMb() {
    return spec.memory().mebibytes() + SUPERVISOR_MB;
  }

  /** Returns the program's container. Its resource types must be known in this JVM. */
  public Resource program() {
    Resource resource = Resource.newInstance(programMb(), spec.vcores());
    spec.resources().forEach(resource::setResourceValue);
    return resource;
  }

  /** Returns the ApplicationMaster's container. */
  public Resource master() {
    return shared() ? program() : Resource.newInstance(MASTER_MB, 1);
  }
}
