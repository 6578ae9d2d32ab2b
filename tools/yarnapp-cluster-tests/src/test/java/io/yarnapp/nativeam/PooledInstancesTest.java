package io.yarnapp.nativeam;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.InstanceSuite;
import io.yarnapp.testkit.contract.Subject;
import org.junit.jupiter.api.Tag;

/** The topics of instances, in a pool. */
@Tag("yarn")
@Tag("instances")
class PooledInstancesTest extends InstanceSuite {
  PooledInstancesTest() {
    super(Subject.onCluster("native-am", Placement.AUTO).inPool());
  }
}
