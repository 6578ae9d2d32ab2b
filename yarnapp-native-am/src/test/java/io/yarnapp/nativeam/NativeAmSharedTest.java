package io.yarnapp.nativeam;

import io.yarnapp.Placement;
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
import io.yarnapp.testkit.contract.YarnContainerContract;
import io.yarnapp.testkit.contract.YarnHadoopContract;
import io.yarnapp.testkit.contract.YarnQueueContract;
import io.yarnapp.testkit.contract.YarnRefusalContract;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Every topic, with programs in the ApplicationMaster's container. */
@Execution(ExecutionMode.CONCURRENT)
class NativeAmSharedTest {
  private static final Subject SUBJECT = Subject.onCluster("native-am", Placement.SHARED);

  @Nested
  class ProgramTest extends ProgramContract {
    ProgramTest() {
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
  class YarnContainerTest extends YarnContainerContract {
    YarnContainerTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class YarnHadoopTest extends YarnHadoopContract {
    YarnHadoopTest() {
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

  @Nested
  class YarnQueueTest extends YarnQueueContract {
    YarnQueueTest() {
      super(SUBJECT);
    }
  }

  @Nested
  class YarnRefusalTest extends YarnRefusalContract {
    YarnRefusalTest() {
      super(SUBJECT);
    }
  }
}
