package io.yarnapp.mapreduce;

import com.google.auto.service.AutoService;
import io.yarnapp.AppSpec;
import io.yarnapp.core.Refusal;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.ConfXml;
import io.yarnapp.hadoop.client.ApplicationPlan;
import io.yarnapp.hadoop.client.YarnBackend;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.spi.Backend;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.ResourceMgrDelegate;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.split.JobSplitWriter;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Runs each program as a MapReduce job, which every Hadoop cluster accepts. It writes the job's
 * files itself, because {@code Job.submit} picks its own id and removes them on any error.
 */
@AutoService(Backend.class)
public final class MapReduceBackend extends YarnBackend {
  static final String NAME = "mapreduce";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  protected boolean canShare(Configuration conf) {
    return !FinalKeys.forbid(conf, MRJobConfig.JOB_UBERTASK_ENABLE, "true");
  }

  @Override
  protected void check(AppSpec spec, ContainerLayout layout) {
    for (String type : spec.resources().keySet()) {
      // MapReduce's master reads a task's resources with this pattern, and ignores the others.
      if (!layout.shared() && !type.matches("(yarn\\.io/)?[^.]+")) {
        throw new Refusal(
            "a map task cannot ask for a resource type with a dot in its name, outside yarn.io/;"
                + " use the shared placement or the native-am backend: "
                + type);
      }
    }
  }

  @Override
  protected ApplicationSubmissionContext describe(ApplicationPlan application)
      throws IOException, InterruptedException {
    Path staging = new Path(application.home.store.locate(application.stagingFolder()));
    Map<String, String> job = JobSettings.of(application, staging);
    FinalKeys.yieldTo(application.conf, job, application.layout.shared());
    Configuration conf = new Configuration(application.conf);
    JobSettings.dropForeign(conf);
    job.forEach(conf::set);

    Map<String, String> file = ClusterConf.storable(conf);
    if (!application.layout.shared()) {
      // For the map task alone. Given to YARNRunner, the master would fetch them too.
      file.putAll(
          TaskFiles.settings(
              new ContainerLinks(application.run).resources(application.home, true)));
    }
    UserFolder home = application.home;
    InputSplit[] splits = new InputSplit[JobSettings.tasksOf(application)];
    Arrays.fill(splits, new AppInputSplit());
    JobSplitWriter.createSplitFiles(staging, conf, home.fs, splits);
    if (home.replicas() > home.fs.getDefaultReplication(staging)) {
      home.fs.setReplication(JobSubmissionFiles.getJobSplitMetaFile(staging), home.replicas());
    }
    // A submission that an outage has cut short is described again.
    home.store.replace(
        application.stagingFolder() + "/" + MRJobConfig.JOB_CONF_FILE,
        out -> ConfXml.write(file, Collections.emptySet(), out));
    ApplicationSubmissionContext context =
        new YARNRunner(conf, new Offline(application.id))
            .createApplicationSubmissionContext(conf, staging.toString(), new Credentials());

    JobCommands.adapt(context.getAMContainerSpec());
    return context;
  }

  /** Gives YARNRunner the journalled id, with no client of its own behind it. */
  private static final class Offline extends ResourceMgrDelegate {
    private final ApplicationId id;

    Offline(ApplicationId id) {
      super(new YarnConfiguration(new Configuration(false)));
      this.id = id;
    }

    @Override
    public void init(Configuration conf) {}

    @Override
    public void start() {}

    @Override
    public ApplicationId getApplicationId() {
      return id;
    }
  }
}
