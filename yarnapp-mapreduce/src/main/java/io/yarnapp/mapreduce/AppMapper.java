package io.yarnapp.mapreduce;

import io.yarnapp.core.Threads;
import io.yarnapp.hadoop.container.ContainerClients;
import java.io.IOException;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * The job's one map task. Its one {@code map} call runs the supervisor, whose child JVM runs the
 * program. MapReduce may run it again at any time; the run's journal prevents a second start.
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
    try (MapTaskSession session =
        new MapTaskSession(ContainerClients.ofThisJvm(), context.getTaskAttemptID(), job)) {
      session.supervise(ContainerClients.ofThisJvm().ownRun(), progress -> {});
    } finally {
      reporter.cancel(true);
    }
  }
}
