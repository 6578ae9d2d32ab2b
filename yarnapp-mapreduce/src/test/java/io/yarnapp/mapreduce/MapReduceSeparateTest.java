package io.yarnapp.mapreduce;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.ExitContract;
import io.yarnapp.testkit.contract.OutputContract;
import io.yarnapp.testkit.contract.ProgramContract;
import io.yarnapp.testkit.contract.RetryContract;
import io.yarnapp.testkit.contract.StopContract;
import io.yarnapp.testkit.contract.Subject;
import io.yarnapp.testkit.contract.WatchContract;
import io.yarnapp.testkit.contract.YarnContainerContract;
import io.yarnapp.testkit.contract.YarnHadoopContract;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The topics that placement can change, with each program in a container of its own. */
@Execution(ExecutionMode.CONCURRENT)
class MapReduceSeparateTest {
  private static final Subject SUBJECT = Subject.onCluster("mapreduce", Placement.SEPARATE);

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

    /** {@link TaskResourceTest} covers the names that a map task can ask for. */
    @Override
    protected boolean takesAnyResourceName() {
      return false;
    }
  }

  @Nested
  class YarnHadoopTest extends YarnHadoopContract {
    YarnHadoopTest() {
      super(SUBJECT);
    }

    /** A job's committer can only let it succeed or fail. */
    @Override
    protected FinalApplicationStatus statusAfterCancel() {
      return FinalApplicationStatus.FAILED;
    }
  }
}
