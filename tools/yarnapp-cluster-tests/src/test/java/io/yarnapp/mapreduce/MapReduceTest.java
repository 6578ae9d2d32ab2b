package io.yarnapp.mapreduce;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.PlacementSuite;
import io.yarnapp.testkit.contract.Subject;

/**
 * The topics that MapReduce's own containers can change. The others test the engine that both
 * backends share, and run here in the profile "placements".
 */
class MapReduceTest extends PlacementSuite {
  MapReduceTest() {
    super(Subject.onCluster("mapreduce", Placement.SHARED).asJob());
  }
}
