package io.yarnapp.mapreduce;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.InstanceSuite;
import io.yarnapp.testkit.contract.Subject;
import org.junit.jupiter.api.Tag;

/** The topics of instances, whose workers are map tasks here. */
@Tag("yarn")
@Tag("instances")
class MapReduceInstancesTest extends InstanceSuite {
  MapReduceInstancesTest() {
    super(Subject.onCluster("mapreduce", Placement.AUTO).asJob());
  }
}
