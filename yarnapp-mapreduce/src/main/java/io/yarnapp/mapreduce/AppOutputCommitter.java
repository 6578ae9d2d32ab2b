package io.yarnapp.mapreduce;

import io.yarnapp.RunState;
import io.yarnapp.hadoop.ContainerRun;
import io.yarnapp.hadoop.Secrets;
import java.io.IOException;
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
    if (!ContainerRun.isPresent()) {
      return; // The formats also serve in jobs that yarnapp did not submit.
    }
    MasterExit.hasten();
    ContainerRun here = ContainerRun.ofThisJvm();
    if (here.journal.read().state() != RunState.SUCCEEDED) {
      IOException verdict = new IOException(here.diagnosis());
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
    if (ContainerRun.isPresent() && Secrets.haveKeytab()) {
      // The master needs new tokens too, to write its history and to remove its staging.
      ContainerRun.ofThisJvm();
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
