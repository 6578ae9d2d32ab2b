package io.yarnapp.testkit.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The topics for a YARN backend whose runs share a pool. */
@Tag("yarn")
public abstract class PoolSuite extends BackendSuite {
  protected PoolSuite(Subject subject) {
    super(subject.inPool());
  }

  @Nested
  final class YarnHadoopTest extends YarnHadoopContract {
    YarnHadoopTest() {
      super(PoolSuite.this.subject);
    }
  }

  @Nested
  final class YarnRefusalTest extends YarnRefusalContract {
    YarnRefusalTest() {
      super(PoolSuite.this.subject);
    }
  }

  @Nested
  final class YarnSecurityTest extends YarnSecurityContract {
    YarnSecurityTest() {
      super(PoolSuite.this.subject);
    }
  }

  @Nested
  final class PoolLifeTest extends PoolLifeContract {
    PoolLifeTest() {
      super(PoolSuite.this.subject);
    }
  }

  @Nested
  final class PoolIsolationTest extends PoolIsolationContract {
    PoolIsolationTest() {
      super(PoolSuite.this.subject);
    }
  }
}
