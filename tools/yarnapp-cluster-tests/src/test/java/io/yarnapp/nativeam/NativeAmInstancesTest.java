package io.yarnapp.nativeam;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.InstanceSuite;
import io.yarnapp.testkit.contract.Subject;
import org.junit.jupiter.api.Tag;

/** The topics of instances, in an application of their run's own. */
@Tag("yarn")
@Tag("instances")
class NativeAmInstancesTest extends InstanceSuite {
  NativeAmInstancesTest() {
    super(Subject.onCluster("native-am", Placement.AUTO));
  }
}
