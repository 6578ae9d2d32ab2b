package io.yarnapp.soak;

import io.yarnapp.Placement;
import io.yarnapp.RunState;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.UUID;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;

/**
 * A map-only job, used as carefully as Hadoop allows: attempts are limited to those asked for, the
 * id is saved for the next client, and the outcome comes from YARN and not from {@code Job}.
 */
final class PlainJob implements Scheduler {
  private static final String FOLDER = "soak.trace";

  private final Configuration cluster = new YarnConfiguration();
  private final YarnClient yarn = YarnClient.createYarnClient();
  private final String jar;

  PlainJob(java.nio.file.Path confDir, java.nio.file.Path scratch) throws IOException {
    for (String site : Arrays.asList("core", "hdfs", "yarn", "mapred")) {
      cluster.addResource(new Path(confDir.resolve(site + "-site.xml").toUri()));
    }
    cluster.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 1000);
    yarn.init(cluster);
    yarn.start();
    jar = pack(Files.createTempFile(scratch, "job", ".jar"));
  }

  @Override
  public RunState run(Trace trace, int restarts, Placement placement) throws Exception {
    if (trace.lines("application").isEmpty()) {
      trace.append("application", submit(trace, restarts + 1, placement).toString());
    }
    ApplicationId id = ApplicationId.fromString(trace.lines("application").get(0));
    try {
      while (true) {
        FinalApplicationStatus status = yarn.getApplicationReport(id).getFinalApplicationStatus();
        if (status != FinalApplicationStatus.UNDEFINED) {
          return status == FinalApplicationStatus.SUCCEEDED ? RunState.SUCCEEDED : RunState.FAILED;
        }
        Thread.sleep(500);
      }
    } catch (ApplicationNotFoundException forgotten) {
      return RunState.LOST;
    }
  }

  private ApplicationId submit(Trace trace, int attempts, Placement placement) throws Exception {
    Configuration conf = new Configuration(cluster);
    conf.set(FOLDER, trace.folder().toString());
    conf.setInt("mapreduce.am.max-attempts", attempts);
    conf.setInt("mapreduce.map.maxattempts", attempts);
    conf.setBoolean("mapreduce.map.speculative", false);
    conf.setBoolean("mapreduce.job.ubertask.enable", placement != Placement.SEPARATE);
    try (Job job = Job.getInstance(conf, trace.key())) {
      Path input = new Path("input", UUID.randomUUID().toString());
      try (OutputStream record = FileSystem.get(conf).create(input)) {
        record.write('\n');
      }
      FileInputFormat.addInputPath(job, input);
      job.setJar(jar);
      job.setMapperClass(Task.class);
      job.setNumReduceTasks(0);
      job.setOutputFormatClass(NullOutputFormat.class);
      job.submit();
      return TypeConverter.toYarn(job.getJobID()).getAppId();
    }
  }

  private static String pack(java.nio.file.Path file) throws IOException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(file))) {
      for (Class<?> type : Arrays.asList(Task.class, Trace.class)) {
        String name = type.getName().replace('.', '/') + ".class";
        out.putNextEntry(new JarEntry(name));
        out.write(org.apache.commons.io.IOUtils.resourceToByteArray(name, type.getClassLoader()));
      }
    }
    return file.toString();
  }

  /** What {@link TracedProgram} does, as a map task. */
  static final class Task extends Mapper<LongWritable, Text, NullWritable, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text record, Context context)
        throws IOException, InterruptedException {
      Trace trace = new Trace(Paths.get(context.getConfiguration().get(FOLDER)));
      int exitCode = trace.work(trace.begin("fresh"));
      if (exitCode != 0) {
        throw new IOException("The program failed with code " + exitCode);
      }
    }
  }
}
