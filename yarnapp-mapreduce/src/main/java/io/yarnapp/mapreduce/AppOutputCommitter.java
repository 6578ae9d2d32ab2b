package io.yarnapp.mapreduce;

import io.yarnapp.RunState;
import io.yarnapp.core.Threads;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.security.RunSecrets;
import io.yarnapp.hadoop.startup.ClassArchive;
import io.yarnapp.hadoop.startup.QuickMasterExit;
import io.yarnapp.hadoop.yarn.YarnDiagnostics;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Commits nothing, and so can do it any number of times. It runs in MapReduce's ApplicationMaster,
 * where it gives the job the run's verdict: a task that failed would only be run again.
 */
public final class AppOutputCommitter extends OutputCommitter {
  @Override
  public void commitJob(JobContext context) throws IOException {
    if (!ContainerClients.isPresent()) {
      return; // The formats also serve in jobs that yarnapp did not submit.
    }
    QuickMasterExit.hasten();
    Runtime.getRuntime()
        .addShutdownHook(Threads.named("class-archive").newThread(ClassArchive::keepForContainers));
    RunRecord run = ContainerClients.ofThisJvm().ownRun().read();
    if (run.state() != RunState.SUCCEEDED) {
      Optional<String> failure =
          run.finished()
              ? Optional.empty()
              : TaskFailures.latest(context.getConfiguration(), context.getJobID());
      IOException verdict =
          new IOException(
              failure.map(YarnDiagnostics::summary).orElse(ContainerClients.diagnosis(run)));
      // It becomes the application's diagnostics, where a trace of this class would only mislead.
      verdict.setStackTrace(new StackTraceElement[0]);
      throw verdict;
    }
  }

  @Override
  public boolean isCommitJobRepeatable(JobContext context) {
    return true;
  }

  @Override
  public void setupJob(JobContext context) throws IOException {
    if (ContainerClients.isPresent()
        && context.getConfiguration().getBoolean(JobSettings.INSTANCES, false)) {
      TaskWorkers.lead(
          ContainerClients.ofThisJvm(), context.getConfiguration(), context.getJobID());
    } else if (ContainerClients.isPresent() && RunSecrets.haveKeytab(ContainerClients.user())) {
      // The master needs new tokens too, to write its history and to remove its staging.
      ContainerClients.ofThisJvm().ownRun();
    }
  }

  @Override
  public void setupTask(TaskAttemptContext context) {}

  @Override
  public boolean needsTaskCommit(TaskAttemptContext context) {
    return false;
  }

  @Override
  public void commitTask(TaskAttemptContext context) {}

  @Override
  public void abortTask(TaskAttemptContext context) {}
}
