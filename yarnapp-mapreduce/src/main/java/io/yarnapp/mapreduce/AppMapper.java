package io.yarnapp.mapreduce;

import io.yarnapp.core.Threads;
import io.yarnapp.hadoop.container.ContainerClients;
import io.yarnapp.hadoop.container.WorkerContainer;
import io.yarnapp.hadoop.startup.ClassArchive;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/**
 * The job's map task. Its one {@code map} call runs the supervisor, whose child JVM runs the
 * program. A run with instances has several, and each is a worker that supervises one instance
 * after another. MapReduce may run it again at any time; the run's journal prevents a second start.
 */
public final class AppMapper extends Mapper<LongWritable, Text, NullWritable, NullWritable> {
  @Override
  protected void map(LongWritable key, Text value, Context context)
      throws IOException, InterruptedException {
    Configuration job = context.getConfiguration();
    long pause = Math.max(10, Math.min(1000, job.getLong(MRJobConfig.TASK_TIMEOUT, 600_000) / 10));
    // However silent the program is, the task must not look stuck.
    Future<?> reporter =
        Threads.start(
            "task-progress",
            () -> {
              while (true) {
                context.progress();
                Thread.sleep(pause);
              }
            });
    try {
      if (job.getBoolean(JobSettings.INSTANCES, false)) {
        serveInstances(context.getTaskAttemptID());
      } else {
        supervise(context.getTaskAttemptID(), job);
      }
    } finally {
      reporter.cancel(true);
    }
  }

  private static void supervise(TaskAttemptID task, Configuration job)
      throws IOException, InterruptedException {
    try (MapTaskSession session = new MapTaskSession(ContainerClients.ofThisJvm(), task, job)) {
      session.supervise(ContainerClients.ofThisJvm().ownRun(), progress -> {});
    }
  }

  private static void serveInstances(TaskAttemptID task) throws IOException, InterruptedException {
    try (WorkerContainer session =
        new WorkerContainer(ContainerClients.ofThisJvm(), Optional.of(task.toString()))) {
      if (!session.serveOwnRun()) {
        throw new IOException("This container is unfit for another instance");
      }
    }
    ClassArchive.keepForContainers();
  }
}
