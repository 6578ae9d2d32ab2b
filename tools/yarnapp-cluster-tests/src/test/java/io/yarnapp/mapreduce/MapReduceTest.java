package io.yarnapp.mapreduce;

import io.yarnapp.Placement;
import io.yarnapp.testkit.contract.ProgramContract;
import io.yarnapp.testkit.contract.Subject;
import io.yarnapp.testkit.contract.YarnHadoopContract;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * A program in a MapReduce job. The other topics mostly test the engine that both backends share,
 * and run on this one in the profile "placements".
 */
@Execution(ExecutionMode.CONCURRENT)
class MapReduceTest {
  private static final Subject JOB = Subject.onCluster("mapreduce", Placement.SHARED).asJob();

  @Nested
  class Program extends ProgramContract {
    Program() {
      super(JOB);
    }
  }

  @Nested
  @Tag("cluster")
  class YarnHadoop extends YarnHadoopContract {
    YarnHadoop() {
      super(JOB);
    }
  }
}
