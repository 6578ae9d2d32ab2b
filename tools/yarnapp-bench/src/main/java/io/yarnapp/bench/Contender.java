package io.yarnapp.bench;

/** A way to run {@link Idle} on YARN. */
enum Contender {
  MAPREDUCE("mapreduce"),
  NATIVE_AM("native-am"),
  DEFAULT_JOB("default Job"),
  TUNED_JOB("tuned Job"),
  DISTRIBUTED_SHELL("DistributedShell"),
  BARE_CONTAINER("bare container");

  /** For yarnapp's own, the backend's name. */
  final String label;

  Contender(String label) {
    this.label = label;
  }

  boolean isYarnapp() {
    return this == MAPREDUCE || this == NATIVE_AM;
  }
}
