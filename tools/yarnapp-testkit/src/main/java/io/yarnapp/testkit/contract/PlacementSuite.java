package io.yarnapp.testkit.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The topics that placement can change, for a YARN backend's other placement. */
@Tag("yarn")
public abstract class PlacementSuite extends CommonSuite {
  protected PlacementSuite(Subject subject) {
    super(subject);
  }

  @Nested
  final class YarnContainerTest extends YarnContainerContract {
    YarnContainerTest() {
      super(PlacementSuite.this.subject);
    }
  }

  @Nested
  final class YarnHadoopTest extends YarnHadoopContract {
    YarnHadoopTest() {
      super(PlacementSuite.this.subject);
    }
  }

  @Nested
  final class YarnSecurityTest extends YarnSecurityContract {
    YarnSecurityTest() {
      super(PlacementSuite.this.subject);
    }
  }
}
