package io.yarnapp.testkit.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** Every topic, for a backend that runs on YARN. Only one subject may run this on a cluster. */
@Tag("yarn")
public abstract class YarnSuite extends BackendSuite {
  protected YarnSuite(Subject subject) {
    super(subject);
  }

  @Nested
  final class YarnContainerTest extends YarnContainerContract {
    YarnContainerTest() {
      super(YarnSuite.this.subject);
    }
  }

  @Nested
  final class YarnHadoopTest extends YarnHadoopContract {
    YarnHadoopTest() {
      super(YarnSuite.this.subject);
    }
  }

  @Nested
  final class YarnQueueTest extends YarnQueueContract {
    YarnQueueTest() {
      super(YarnSuite.this.subject);
    }
  }

  @Nested
  final class YarnRefusalTest extends YarnRefusalContract {
    YarnRefusalTest() {
      super(YarnSuite.this.subject);
    }
  }

  @Nested
  final class YarnCacheTest extends YarnCacheContract {
    YarnCacheTest() {
      super(YarnSuite.this.subject);
    }
  }

  @Nested
  final class YarnSecurityTest extends YarnSecurityContract {
    YarnSecurityTest() {
      super(YarnSuite.this.subject);
    }
  }
}
