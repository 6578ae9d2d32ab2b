package io.yarnapp.mapreduce;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.Subject;
import io.yarnapp.testkit.contract.YarnSuite;

/** Every topic, with programs in the ApplicationMaster's container. */
class MapReduceSharedTest extends YarnSuite {
  MapReduceSharedTest() {
    super(Subject.onCluster("mapreduce", Placement.SHARED).asJob());
  }
}
