package io.yarnapp.mapreduce;

import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.record.Claim;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.container.ContainerSession;
import io.yarnapp.hadoop.yarn.YarnDiagnostics;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/** A map task's container. Only MapReduce's master knows why an earlier one went away. */
final class MapTaskSession extends ContainerSession {

  private final TaskAttemptID task;

  private final Configuration job;

  MapTaskSession(ContainerClients clients, TaskAttemptID task, Configuration job)
      throws IOException {
    super(clients);
    this.task = task;
    this.job = job;
  }

  @Override
  public Optional<String> task() {
    return Optional.of(task.toString());
  }

  @Override
  protected ContainerExit exitOfSibling(Claim abandoned) {
    return abandoned
        .entry
        .task()
        .flatMap(earlier -> TaskFailures.of(job, TaskAttemptID.forName(earlier)))
        .map(YarnDiagnostics::exitOf)
        .orElseGet(() -> super.exitOfSibling(abandoned));
  }
}
