package io.yarnapp.nativeam;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.PoolSuite;
import io.yarnapp.testkit.contract.Subject;
import org.junit.jupiter.api.Tag;

/** The topics with each run in a pool. */
@Tag("pools")
class NativeAmPoolTest extends PoolSuite {
  NativeAmPoolTest() {
    super(Subject.onCluster("native-am", Placement.AUTO));
  }
}
