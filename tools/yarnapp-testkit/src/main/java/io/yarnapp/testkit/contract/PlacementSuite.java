package io.yarnapp.testkit.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The topics that placement can change, for a YARN backend's other placement. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("yarn")
public abstract class PlacementSuite {
  private final Subject subject;

  protected PlacementSuite(Subject subject) {
    this.subject = subject;
  }

  @Nested
  final class ProgramTest extends ProgramContract {
    ProgramTest() {
      super(PlacementSuite.this.subject);
    }
  }

  @Nested
  final class ExitTest extends ExitContract {
    ExitTest() {
      super(PlacementSuite.this.subject);
    }
  }

  @Nested
  final class OutputTest extends OutputContract {
    OutputTest() {
      super(PlacementSuite.this.subject);
    }
  }

  @Nested
  final class StopTest extends StopContract {
    StopTest() {
      super(PlacementSuite.this.subject);
    }
  }

  @Nested
  final class WatchTest extends WatchContract {
    WatchTest() {
      super(PlacementSuite.this.subject);
    }
  }

  @Nested
  final class RetryTest extends RetryContract {
    RetryTest() {
      super(PlacementSuite.this.subject);
    }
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
