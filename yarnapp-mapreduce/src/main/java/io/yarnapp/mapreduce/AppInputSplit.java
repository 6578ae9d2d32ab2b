package io.yarnapp.mapreduce;

import java.io.DataInput;
import java.io.DataOutput;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** A split of length 0 that stands for no file, and so prefers no host. */
public final class AppInputSplit extends InputSplit implements Writable {
  @Override
  public long getLength() {
    return 0;
  }

  @Override
  public String[] getLocations() {
    return new String[0];
  }

  @Override
  public void write(DataOutput out) {}

  @Override
  public void readFields(DataInput in) {}
}
