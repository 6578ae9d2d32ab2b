package io.yarnapp.nativeam;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.PlacementSuite;
import io.yarnapp.testkit.contract.Subject;

/** The topics that placement can change, with each program in a container of its own. */
class NativeAmSeparateTest extends PlacementSuite {
  NativeAmSeparateTest() {
    super(Subject.onCluster("native-am", Placement.SEPARATE));
  }
}
