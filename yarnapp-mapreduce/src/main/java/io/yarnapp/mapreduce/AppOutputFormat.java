package io.yarnapp.mapreduce;

import io.yarnapp.hadoop.container.ContainerClients;
import java.io.IOException;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Virtual output: writes nothing and needs no output folder. */
public final class AppOutputFormat<K, V> extends OutputFormat<K, V> {
  @Override
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext context) {
    return new AppRecordWriter<>();
  }

  @Override
  public void checkOutputSpecs(JobContext context) {}

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
    if (ContainerClients.isPresent()) {
      // The master and each task call this first, as the job's user.
      ContainerClients.user();
    }
    return new AppOutputCommitter();
  }
}
