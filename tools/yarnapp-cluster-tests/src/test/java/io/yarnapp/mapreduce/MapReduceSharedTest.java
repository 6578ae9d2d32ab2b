package io.yarnapp.mapreduce;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.Subject;
import io.yarnapp.testkit.contract.YarnSuite;
import org.junit.jupiter.api.Tag;

/** Every topic, with programs in the ApplicationMaster's container. */
@Tag("placements")
class MapReduceSharedTest extends YarnSuite {
  MapReduceSharedTest() {
    super(Subject.onCluster("mapreduce", Placement.SHARED).asJob());
  }
}
