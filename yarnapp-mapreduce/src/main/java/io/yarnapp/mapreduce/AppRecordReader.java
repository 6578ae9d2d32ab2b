package io.yarnapp.mapreduce;

import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Yields exactly one record: the key -1 with the value {@code APP Record}. */
public final class AppRecordReader extends RecordReader<LongWritable, Text> {
  private boolean read;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) {}

  @Override
  public boolean nextKeyValue() {
    boolean first = !read;
    read = true;
    return first;
  }

  @Override
  public LongWritable getCurrentKey() {
    return new LongWritable(-1);
  }

  @Override
  public Text getCurrentValue() {
    return new Text("APP Record");
  }

  @Override
  public float getProgress() {
    return read ? 1 : 0;
  }

  @Override
  public void close() {}
}
