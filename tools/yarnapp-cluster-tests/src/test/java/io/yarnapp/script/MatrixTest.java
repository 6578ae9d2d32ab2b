package io.yarnapp.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.yarnapp.Placement;
import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.contract.ProgramContract;
import io.yarnapp.testkit.contract.SecretContract;
import io.yarnapp.testkit.contract.Subject;
import io.yarnapp.testkit.contract.YarnContainerContract;
import io.yarnapp.testkit.contract.YarnHadoopContract;
import io.yarnapp.testkit.process.ProcessResult;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One row of bin/matrix: this build on a cluster of another Hadoop and another JDK. */
@Tag("matrix")
@Execution(ExecutionMode.CONCURRENT)
class MatrixTest {
  private static final Subject JOB = Subject.onCluster("mapreduce", Placement.SHARED).asJob();
  private static final Subject TASK = Subject.onCluster("mapreduce", Placement.SEPARATE).asJob();
  private static final Subject MASTER = Subject.onCluster("native-am", Placement.SHARED);
  private static final Subject CONTAINER = Subject.onCluster("native-am", Placement.SEPARATE);

  @TempDir Path folder;

  static Map<String, String> clustersOwnClient() {
    return Map.of(
        "HADOOP_CLASSPATH",
        System.getProperty("yarnapp.testkit.hadoop") + "/*",
        "JAVA_HOME",
        System.getProperty("yarnapp.testkit.jdk"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mapreduce", "native-am"})
  void aSchedulerWorksThroughTheClustersOwnClient(String backend) throws Exception {
    Shell.onSharedCluster(folder, clustersOwnClient()).playScheduler(backend);
  }

  @Test
  @EnabledIfSystemProperty(named = "matrix.hadoop", matches = "3\\.3\\..*")
  void aClientThatIsTooOldForTheJdkIsNamed() throws Exception {
    ProcessResult run =
        Shell.onSharedCluster(folder, clustersOwnClient())
            .run("JAVA_HOME=$1 yarnapp exec true", System.getProperty("java.home"));

    assertThat(run.exits(125).err())
        .contains("client does not run on Java", "JAVA_HOME")
        .hasLineCount(1);
  }

  @Nested
  class JobProgram extends ProgramContract {
    JobProgram() {
      super(JOB);
    }
  }

  @Nested
  class TaskProgram extends ProgramContract {
    TaskProgram() {
      super(TASK);
    }
  }

  @Nested
  class MasterProgram extends ProgramContract {
    MasterProgram() {
      super(MASTER);
    }
  }

  @Nested
  class ContainerProgram extends ProgramContract {
    ContainerProgram() {
      super(CONTAINER);
    }
  }

  @Nested
  class TaskYarnHadoop extends YarnHadoopContract {
    TaskYarnHadoop() {
      super(TASK);
    }
  }

  @Nested
  class ContainerYarnHadoop extends YarnHadoopContract {
    ContainerYarnHadoop() {
      super(CONTAINER);
    }
  }

  @Nested
  class TaskYarnContainer extends YarnContainerContract {
    TaskYarnContainer() {
      super(TASK);
    }
  }

  @Nested
  class MasterYarnContainer extends YarnContainerContract {
    MasterYarnContainer() {
      super(MASTER);
    }
  }

  @Nested
  class MasterSecret extends SecretContract {
    MasterSecret() {
      super(MASTER);
    }
  }

  @Nested
  class PoolSecret extends SecretContract {
    PoolSecret() {
      super(MASTER.inPool());
    }
  }
}
