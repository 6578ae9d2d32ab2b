package io.yarnapp.nativeam;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.Subject;
import io.yarnapp.testkit.contract.YarnSuite;

/** Every topic, with programs in the ApplicationMaster's container. */
class NativeAmSharedTest extends YarnSuite {
  NativeAmSharedTest() {
    super(Subject.onCluster("native-am", Placement.SHARED));
  }
}
