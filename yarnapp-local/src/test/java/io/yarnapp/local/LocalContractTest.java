package io.yarnapp.local;

import io.yarnapp.testkit.contract.BackendSuite;
import io.yarnapp.testkit.contract.Subject;

/** Every topic that needs no cluster. */
class LocalContractTest extends BackendSuite {
  LocalContractTest() {
    super(Subject.standalone("local"));
  }
}
