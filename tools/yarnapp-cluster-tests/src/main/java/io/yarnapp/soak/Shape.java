package io.yarnapp.soak;

import io.yarnapp.AppSpec;

/** How a run of the soak's way with instances is laid out. */
enum Shape {
  ARRAY,
  ARRAY_IN_A_JOB,
  ARRAY_IN_A_POOL,
  GROUP;

  String backend() {
    return this == ARRAY_IN_A_JOB ? "mapreduce" : "native-am";
  }

  int instances() {
    return this == GROUP ? 2 : 5;
  }

  void applyTo(AppSpec.Builder spec) {
    spec.instances(instances()).parallelism(2).together(this == GROUP);
    if (this == ARRAY_IN_A_POOL) {
      spec.pool(Client.POOL);
    }
  }
}
