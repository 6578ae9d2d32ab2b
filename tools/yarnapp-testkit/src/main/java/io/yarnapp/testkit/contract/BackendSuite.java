package io.yarnapp.testkit.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Every topic that needs no cluster. A backend's test extends this and names its subject. */
@Execution(ExecutionMode.CONCURRENT)
public abstract class BackendSuite {
  final Subject subject;

  protected BackendSuite(Subject subject) {
    this.subject = subject;
  }

  @Nested
  final class ProgramTest extends ProgramContract {
    ProgramTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class ExitTest extends ExitContract {
    ExitTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class OutputTest extends OutputContract {
    OutputTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class StopTest extends StopContract {
    StopTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class WatchTest extends WatchContract {
    WatchTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class RetryTest extends RetryContract {
    RetryTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class CommandTest extends CommandContract {
    CommandTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class KeyTest extends KeyContract {
    KeyTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class RecordsTest extends RecordsContract {
    RecordsTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class MistakeTest extends MistakeContract {
    MistakeTest() {
      super(BackendSuite.this.subject);
    }
  }

  @Nested
  final class SecretTest extends SecretContract {
    SecretTest() {
      super(BackendSuite.this.subject);
    }
  }
}
