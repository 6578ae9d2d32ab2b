package io.yarnapp.local;

import io.yarnapp.testkit.contract.CommandContract;
import io.yarnapp.testkit.contract.ExitContract;
import io.yarnapp.testkit.contract.KeyContract;
import io.yarnapp.testkit.contract.MistakeContract;
import io.yarnapp.testkit.contract.OutputContract;
import io.yarnapp.testkit.contract.ProgramContract;
import io.yarnapp.testkit.contract.RecordsContract;
import io.yarnapp.testkit.contract.RetryContract;
import io.yarnapp.testkit.contract.StopContract;
import io.yarnapp.testkit.contract.Subject;
import io.yarnapp.testkit.contract.WatchContract;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Every topic that needs no cluster. */
@Execution(ExecutionMode.CONCURRENT)
class LocalContractTest {
  private static final Subject SUBJECT = Subject.standalone("local");

  @Nested
  class ProgramTest extends ProgramContract {
    ProgramTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class CommandTest extends CommandContract {
    CommandTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class ExitTest extends ExitContract {
    ExitTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class OutputTest extends OutputContract {
    OutputTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class StopTest extends StopContract {
    StopTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class WatchTest extends WatchContract {
    WatchTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class RetryTest extends RetryContract {
    RetryTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class KeyTest extends KeyContract {
    KeyTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class RecordsTest extends RecordsContract {
    RecordsTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class MistakeTest extends MistakeContract {
    MistakeTest() {
      super(SUBJECT);
    }
  }
}
