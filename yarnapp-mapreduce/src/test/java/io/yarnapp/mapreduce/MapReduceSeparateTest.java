package io.yarnapp.mapreduce;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.PlacementSuite;
import io.yarnapp.testkit.contract.Subject;

/** The topics that placement can change, with each program in a container of its own. */
class MapReduceSeparateTest extends PlacementSuite {
  MapReduceSeparateTest() {
    super(Subject.onCluster("mapreduce", Placement.SEPARATE).asJob());
  }
}
