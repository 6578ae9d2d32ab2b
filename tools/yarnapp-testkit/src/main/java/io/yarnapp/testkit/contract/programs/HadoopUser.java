package io.yarnapp.testkit.contract.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.YarnApplication;
import java.io.OutputStream;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** Writes the HDFS file given as its second argument, then runs a MapReduce job that reads it. */
public final class HadoopUser implements YarnApplication {
  /** Marked with the id of the job's application. */
  public static final String SUBMITTED = "submitted";

  /** Marked by the job's map task with the line that it read. It then waits to be released. */
  public static final String MAPPED = "mapped";

  private static final String STAGE = "contract.stage";

  @Override
  public void execute(String... args) throws Exception {
    Stage stage = Stage.enter(args);
    Configuration conf = new Configuration();
    Path file = new Path(args[1]);
    try (OutputStream out = FileSystem.get(conf).create(file)) {
      out.write(conf.get("contract.line").getBytes(UTF_8));
    }

    conf.set(STAGE, stage.toString());
    conf.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, true);
    conf.set(
        MRJobConfig.MR_AM_COMMAND_OPTS,
        "-Xmx256m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+IgnoreUnrecognizedVMOptions"
            + " --add-opens=java.base/java.lang=ALL-UNNAMED");
    Job job = Job.getInstance(conf, "child job");
    job.setJarByClass(HadoopUser.class);
    job.setMapperClass(WaitingMapper.class);
    job.setNumReduceTasks(0);
    job.setOutputFormatClass(NullOutputFormat.class);
    FileInputFormat.addInputPath(job, file);
    job.submit();
    stage.mark(SUBMITTED, job.getJobID().toString().replace("job_", "application_"));
    stage.await(Stage.RELEASED);
  }

  /** Runs in the job's own container. */
  public static final class WaitingMapper extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      Stage stage = new Stage(Paths.get(context.getConfiguration().get(STAGE)));
      stage.mark(MAPPED, line.toString());
      stage.await(Stage.RELEASED);
    }
  }
}
