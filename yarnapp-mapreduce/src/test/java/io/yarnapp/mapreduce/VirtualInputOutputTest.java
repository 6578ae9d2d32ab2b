package io.yarnapp.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;

class VirtualInputOutputTest {
  private final TaskAttemptContext task =
      new TaskAttemptContextImpl(new Configuration(false), new TaskAttemptID());

  @Test
  void theInputIsOneEmptySplitThatWaitsForNoHost() throws Exception {
    List<InputSplit> splits = new AppInputFormat().getSplits(task);

    assertThat(splits).singleElement().isInstanceOf(AppInputSplit.class);
    assertThat(splits.get(0).getLength()).isZero();
    assertThat(splits.get(0).getLocations()).isEmpty();
  }

  @Test
  void theSplitSurvivesHadoopsSerialization() throws Exception {
    assertThat(WritableUtils.clone(new AppInputSplit(), task.getConfiguration()).getLength())
        .isZero();
  }

  @Test
  void theSplitHasExactlyOneRecord() throws Exception {
    try (RecordReader<?, ?> reader =
        new AppInputFormat().createRecordReader(new AppInputSplit(), task)) {
      reader.initialize(new AppInputSplit(), task);

      assertThat(reader.getProgress()).isZero();
      assertThat(reader.nextKeyValue()).isTrue();
      assertThat(reader.getCurrentKey()).hasToString("-1");
      assertThat(reader.getCurrentValue()).hasToString("APP Record");
      assertThat(reader.nextKeyValue()).isFalse();
      assertThat(reader.getProgress()).isOne();
    }
  }

  @Test
  void theOutputNeedsNoFolderAndItsCommitCanBeRepeated() throws Exception {
    AppOutputFormat<Text, Text> format = new AppOutputFormat<>();

    format.checkOutputSpecs(task);

    OutputCommitter committer = format.getOutputCommitter(task);
    assertThat(format.getRecordWriter(task)).isInstanceOf(AppRecordWriter.class);
    assertThat(committer).isInstanceOf(AppOutputCommitter.class);
    assertThat(committer.needsTaskCommit(task)).isFalse();
    assertThat(committer.isCommitJobRepeatable(task)).isTrue();
  }
}
