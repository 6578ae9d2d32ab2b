package io.yarnapp.testkit.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The topics of every suite: those that need no cluster and that placement can change. */
@Execution(ExecutionMode.CONCURRENT)
abstract class CommonSuite {
  final Subject subject;

  CommonSuite(Subject subject) {
    this.subject = subject;
  }

  @Nested
  final class ProgramTest extends ProgramContract {
    ProgramTest() {
      super(CommonSuite.this.subject);
    }
  }

  @Nested
  final class ExitTest extends ExitContract {
    ExitTest() {
      super(CommonSuite.this.subject);
    }
  }

  @Nested
  final class OutputTest extends OutputContract {
    OutputTest() {
      super(CommonSuite.this.subject);
    }
  }

  @Nested
  final class StopTest extends StopContract {
    StopTest() {
      super(CommonSuite.this.subject);
    }
  }

  @Nested
  final class WatchTest extends WatchContract {
    WatchTest() {
      super(CommonSuite.this.subject);
    }
  }

  @Nested
  final class RetryTest extends RetryContract {
    RetryTest() {
      super(CommonSuite.this.subject);
    }
  }
}
