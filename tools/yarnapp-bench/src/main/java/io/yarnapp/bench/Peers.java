package io.yarnapp.bench;

import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.applications.distributedshell.Client;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The contenders that are not yarnapp, each used as its own users would. */
public final class Peers {
  /** A file of one line, which gives a plain job its one map call. */
  static final Path INPUT = new Path("bench-input");

  private Peers() {}

  /** Runs the named contender once, on the cluster whose files are on the class path. */
  public static void main(String[] args) throws Exception {
    run(Contender.valueOf(args[0]), new JobConf(new YarnConfiguration()));
    System.exit(0);
  }

  /** Returns once the client has the result. */
  static void run(Contender peer, Configuration conf) throws Exception {
    boolean succeeded =
        switch (peer) {
          case DEFAULT_JOB -> job(conf, 1);
          case TUNED_JOB -> job(tuned(conf), 1);
          case DISTRIBUTED_SHELL -> distributedShell(conf, 1);
          case BARE_CONTAINER -> bareContainer(conf);
          default -> throw new IllegalArgumentException("Not a peer: " + peer.label);
        };
    if (!succeeded) {
      throw new IllegalStateException(peer.label + " failed");
    }
  }

  static boolean job(Configuration conf, int tasks) throws Exception {
    // No history server runs. Without an address the client takes every finished application for a
    // success, so the arena checks YARN's own report afterwards.
    conf.set("mapreduce.jobhistory.address", "");
    // Not closed: Job.close throws once the client has seen a finished application.
    Job job = Job.getInstance(conf, "bench");
    job.setJarByClass(Idle.class);
    job.setMapperClass(IdleMapper.class);
    job.setNumReduceTasks(0);
    job.setOutputFormatClass(NullOutputFormat.class);
    for (int task = 0; task < tasks; task++) {
      TextInputFormat.addInputPath(job, INPUT);
    }
    return job.waitForCompletion(false);
  }

  private static Configuration tuned(Configuration conf) {
    conf.setBoolean("mapreduce.job.ubertask.enable", true);
    conf.setInt("mapreduce.map.memory.mb", 1024);
    conf.setInt("yarn.app.mapreduce.am.resource.mb", 1024);
    conf.set(
        "yarn.app.mapreduce.am.command-opts", "-Xmx640m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    conf.setInt("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 50);
    conf.setInt("mapreduce.client.completion.pollinterval", 50);
    conf.setInt("yarn.client.application-client-protocol.poll-interval-ms", 10);
    conf.setInt("mapreduce.client.submit.file.replication", 1);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
    return conf;
  }

  static boolean distributedShell(Configuration conf, int containers) throws Exception {
    // Its client reloads the JVM's resource types as it starts, which fails when several start at
    // once.
    Client client =
        new Client(
            new Configuration(conf) {
              @Override
              public void setBoolean(String name, boolean value) {
                super.setBoolean(
                    name,
                    value
                        && !name.equals(
                            YarnConfiguration.YARN_CLIENT_LOAD_RESOURCETYPES_FROM_SERVER));
              }
            });
    return client.init(
            new String[] {
              "-jar",
              Jvm.jarOf(Client.class),
              "-shell_command",
              Jvm.idleCommand(),
              "-num_containers",
              "" + containers
            })
        && client.run();
  }

  /** Runs the program in place of an ApplicationMaster. It never registers, so YARN says FAILED. */
  private static boolean bareContainer(Configuration conf) throws Exception {
    conf.setInt("yarn.client.application-client-protocol.poll-interval-ms", 10);
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(conf);
      yarn.start();
      ApplicationSubmissionContext submission =
          yarn.createApplication().getApplicationSubmissionContext();
      submission.setMaxAppAttempts(1);
      submission.setResource(Resource.newInstance(1024, 1));
      submission.setAMContainerSpec(
          ContainerLaunchContext.newInstance(
              null, null, Collections.singletonList(Jvm.idleCommand()), null, null, null));
      ApplicationId id = yarn.submitApplication(submission);
      while (true) {
        ApplicationReport report = yarn.getApplicationReport(id);
        if (report.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED) {
          return report.getDiagnostics().contains("exitCode: 0");
        }
        Thread.sleep(20);
      }
    }
  }

  /** Runs the program in the plain job's map task. */
  public static final class IdleMapper
      extends Mapper<LongWritable, Text, NullWritable, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      Idle.main(new String[0]);
    }
  }
}
