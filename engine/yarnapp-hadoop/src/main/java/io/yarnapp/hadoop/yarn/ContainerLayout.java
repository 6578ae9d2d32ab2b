package io.yarnapp.hadoop.yarn;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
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
  private final Configuration conf;
  private final boolean canShare;

  public ContainerLayout(AppSpec spec, Configuration conf, boolean canShare) {
    this.spec = spec;
    this.conf = conf;
    this.canShare = canShare;
  }

  /** Returns whether the program runs in the ApplicationMaster's container. */
  public boolean shared() {
    if (spec.hasInstances()) {
      return false;
    }
    return spec.placement() == Placement.AUTO
        ? canShare
            && programMb() <= MAX_SHARED_MB
            && spec.resources().isEmpty()
            && !spec.dockerImage().isPresent()
            && !needsOtherNodesThanMasters()
        : spec.placement() == Placement.SHARED;
  }

  private boolean needsOtherNodesThanMasters() {
    Optional<String> masters = siteLabel(MRJobConfig.AM_NODE_LABEL_EXP);
    return masters.isPresent() && spec.nodeLabel().isPresent() && !masters.equals(spec.nodeLabel());
  }

  /** Returns the label of the ApplicationMaster's container, if it has its own. */
  public Optional<String> masterLabel() {
    return shared() && spec.nodeLabel().isPresent()
        ? spec.nodeLabel()
        : siteLabel(MRJobConfig.AM_NODE_LABEL_EXP);
  }

  /** Returns the label of a container that the program has to itself, if it has its own. */
  public Optional<String> programLabel() {
    return spec.nodeLabel().isPresent()
        ? spec.nodeLabel()
        : siteLabel(MRJobConfig.MAP_NODE_LABEL_EXP);
  }

  /** Returns the label of containers that have none of their own. */
  public Optional<String> applicationLabel() {
    return siteLabel(MRJobConfig.JOB_NODE_LABEL_EXP);
  }

  private Optional<String> siteLabel(String setting) {
    return Optional.of(conf.getTrimmed(setting, "")).filter(label -> !label.isEmpty());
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
