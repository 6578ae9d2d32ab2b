package io.yarnapp.testkit.contract.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** Runs a map-only job to its end, asks the history server about it, and then still uses HDFS. */
public final class JobRunner implements YarnApplication {
  @Override
  public void execute(String... args) throws Exception {
    Stage.enter(args);
    AppContext context = AppContext.current();
    Configuration conf = new Configuration();
    conf.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, true);
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 200);
    org.apache.hadoop.fs.Path input = new org.apache.hadoop.fs.Path("in-" + context.runId());
    FileSystem hdfs = FileSystem.get(conf);
    FileUtil.write(hdfs, hdfs.makeQualified(input), "line", UTF_8);
    Job job = Job.getInstance(conf);
    job.setNumReduceTasks(0);
    job.setOutputFormatClass(NullOutputFormat.class);
    FileInputFormat.addInputPath(job, input);
    job.waitForCompletion(false);
    // A new client finds the application finished, and so turns to the history server.
    JobStatus status = new Cluster(conf).getJob(job.getJobID()).getStatus();
    context.result("job", status.getState() + " " + status.getHistoryFile() + status.getJobFile());
    hdfs.delete(input, false);
  }
}
