package io.yarnapp.local;

import io.yarnapp.testkit.contract.InstanceSuite;
import io.yarnapp.testkit.contract.Subject;

/** The topics of instances, whose workers are threads here. */
class LocalInstancesTest extends InstanceSuite {
  LocalInstancesTest() {
    super(Subject.standalone("local"));
  }
}
