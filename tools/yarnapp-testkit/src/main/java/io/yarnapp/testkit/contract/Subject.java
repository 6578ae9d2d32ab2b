package io.yarnapp.testkit.contract;

import io.yarnapp.AppSpec;
import io.yarnapp.Placement;
import io.yarnapp.testkit.TestCluster;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;

/** The backend that a contract tests, and where it runs programs. */
public final class Subject {
  static final String POOL = "contract";

  private final String backend;
  private final Placement placement;
  private final boolean onCluster;
  private final boolean job;

  private final boolean pooled;

  private Subject(
      String backend, Placement placement, boolean onCluster, boolean job, boolean pooled) {
    this.pooled = pooled;
    this.job = job;
    this.backend = backend;
    this.placement = placement;
    this.onCluster = onCluster;
  }

  /** Names a backend that needs no cluster and keeps its records on the local disk. */
  public static Subject standalone(String backend) {
    return new Subject(backend, Placement.AUTO, false, false, false);
  }

  /** Names a backend that runs on {@link TestCluster#shared}, with this placement in each spec. */
  public static Subject onCluster(String backend, Placement placement) {
    return new Subject(backend, placement, true, false, false);
  }

  /** Says that runs are MapReduce jobs, which limits what YARN can be asked and told. */
  public Subject asJob() {
    return new Subject(backend, placement, onCluster, true, pooled);
  }

  /** Has each spec name a pool. */
  public Subject inPool() {
    return new Subject(backend, placement, onCluster, job, true);
  }

  boolean isPooled() {
    return pooled;
  }

  AppSpec.Builder place(AppSpec.Builder spec) {
    return pooled ? spec.pool(POOL) : spec.placement(placement);
  }

  /** For a spec that needs other containers than the usual ones, and so a pool of its own. */
  AppSpec.Builder apart(AppSpec.Builder spec, String pool) {
    return pooled ? spec.pool(pool) : spec;
  }

  boolean isJob() {
    return job;
  }

  /** A map task cannot ask for a resource type with a dot in its name. */
  boolean takesAnyResourceName() {
    return !job || placement == Placement.SHARED;
  }

  /** A job's committer can only let it succeed or fail. */
  boolean showsCancelAsKilled() {
    return !job;
  }

  String backend() {
    return backend;
  }

  Placement placement() {
    return placement;
  }

  /** Returns settings with which any number of launchers share one set of records. */
  Map<String, String> settings(Path scratch) {
    return onCluster ? TestCluster.shared().settings() : freshRoot(scratch);
  }

  /** Returns the setting that gives launchers records, keys and a cache that nobody else uses. */
  Map<String, String> freshRoot(Path scratch) {
    String root =
        onCluster ? YarnContract.homePath(scratch.getFileName().toString()) : scratch.toString();
    return Collections.singletonMap("yarnapp.root", root + "/records");
  }
}
