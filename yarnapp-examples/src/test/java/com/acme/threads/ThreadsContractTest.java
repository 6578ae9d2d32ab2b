package com.acme.threads;

import io.yarnapp.testkit.contract.BackendSuite;
import io.yarnapp.testkit.contract.Subject;

class ThreadsContractTest extends BackendSuite {
  ThreadsContractTest() {
    super(Subject.standalone("threads"));
  }
}
