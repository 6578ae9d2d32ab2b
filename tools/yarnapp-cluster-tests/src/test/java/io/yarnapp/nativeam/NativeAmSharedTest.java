package io.yarnapp.nativeam;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.Subject;
import io.yarnapp.testkit.contract.YarnSuite;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** Every topic, with programs in the ApplicationMaster's container. */
@DisabledIfSystemProperty(named = "repeats", matches = "false")
@Tag("cluster")
class NativeAmSharedTest extends YarnSuite {
  NativeAmSharedTest() {
    super(Subject.onCluster("native-am", Placement.SHARED));
  }
}
