package io.yarnapp.mapreduce;

import io.yarnapp.core.Log;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.record.Claim;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.container.ContainerSession;
import io.yarnapp.hadoop.yarn.YarnDiagnostics;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/** A map task's container. Only MapReduce's master knows why an earlier one went away. */
final class MapTaskSession extends ContainerSession {

  private final TaskAttemptID task;

  MapTaskSession(ContainerClients clients, TaskAttemptID task) throws IOException {
    super(clients);

    this.task = task;
  }

  @Override
  public Optional<String> task() {
    return Optional.of(task.toString());
  }

  @Override
  protected ContainerExit exitOfSibling(Claim abandoned) {
    try {
      TaskAttemptID earlier = TaskAttemptID.forName(abandoned.entry.task().orElse(""));
      return YarnDiagnostics.exitOf(
          String.join(
              "\n",
              new YARNRunner(ClientTuning.impatient(ClusterConf.shipped()))
                  .getTaskDiagnostics(earlier)));
    } catch (IOException | RuntimeException e) {
      Log.warn("Cannot learn what became of " + abandoned.entry.container(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return super.exitOfSibling(abandoned);
  }
}
