package io.yarnapp.mapreduce;

import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Drops whatever it is given. */
public final class AppRecordWriter<K, V> extends RecordWriter<K, V> {
  @Override
  public void write(K key, V value) {}

  @Override
  public void close(TaskAttemptContext context) {}
}
