package io.yarnapp.mapreduce;

import io.yarnapp.core.Log;
import io.yarnapp.core.record.Claim;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.ContainerHost;
import io.yarnapp.hadoop.ContainerRun;
import io.yarnapp.hadoop.Tuning;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/** A map task's container. Only MapReduce's master knows why an earlier one went away. */
final class TaskHost extends ContainerHost {

  private final TaskAttemptID task;

  TaskHost(ContainerRun here, TaskAttemptID task) throws IOException {
    super(here);

    this.task = task;
  }

  @Override
  public Optional<String> task() {
    return Optional.of(task.toString());
  }

  @Override
  protected String diagnoseSibling(Claim abandoned) {
    try {
      TaskAttemptID earlier = TaskAttemptID.forName(abandoned.task().orElse(""));
      return String.join(
          "\n",
          new YARNRunner(Tuning.impatient(ClusterConf.shipped())).getTaskDiagnostics(earlier));
    } catch (IOException | RuntimeException e) {
      Log.warn("Cannot learn what became of " + abandoned.container, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return super.diagnoseSibling(abandoned);
  }
}
