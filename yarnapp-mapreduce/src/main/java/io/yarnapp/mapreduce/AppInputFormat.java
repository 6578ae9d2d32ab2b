package io.yarnapp.mapreduce;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Virtual input: one split with one record, so that a job has one map task and one map call. */
public final class AppInputFormat extends InputFormat<LongWritable, Text> {
  @Override
  public List<InputSplit> getSplits(JobContext context) {
    // Hadoop's submitter may sort the list.
    return new ArrayList<>(Collections.singleton(new AppInputSplit()));
  }

  @Override
  public RecordReader<LongWritable, Text> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new AppRecordReader();
  }
}
