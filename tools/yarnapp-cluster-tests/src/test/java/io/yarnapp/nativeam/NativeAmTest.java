package io.yarnapp.nativeam;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.ProgramContract;
import io.yarnapp.testkit.contract.Subject;

/** A program under yarnapp's own master. The other topics run in the profile "cluster". */
class NativeAmTest extends ProgramContract {
  NativeAmTest() {
    super(Subject.onCluster("native-am", Placement.SHARED));
  }
}
