package io.yarnapp.mapreduce;

import static java.util.Objects.requireNonNull;

import io.yarnapp.AppSpec;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Folders;
import io.yarnapp.hadoop.ClientTuning;
import io.yarnapp.hadoop.client.ApplicationPlan;
import io.yarnapp.hadoop.security.ContainerAccess;
import io.yarnapp.hadoop.storage.ClusterFiles;
import io.yarnapp.hadoop.storage.MountTables;
import io.yarnapp.hadoop.storage.UserFolder;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import io.yarnapp.hadoop.yarn.ContainerLayout;
import io.yarnapp.hadoop.yarn.ResourceManagerWeb;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JobHistoryUtils;
import org.apache.hadoop.yarn.api.records.ApplicationAccessType;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** What a run's job sets on top of the cluster's configuration. */
final class JobSettings {
  static final String TASK_MEMORY = MRJobConfig.MAP_RESOURCE_TYPE_PREFIX + "memory-mb";
  static final String TASK_MEMORY_ALIAS = MRJobConfig.MAP_RESOURCE_TYPE_PREFIX + "memory";
  static final String TASK_VCORES = MRJobConfig.MAP_RESOURCE_TYPE_PREFIX + "vcores";

  /** Whether the tasks are workers for a run's instances. */
  static final String INSTANCES = "mapreduce.job.yarnapp.instances";

  private final ApplicationPlan application;
  private final Map<String, String> values = ClientTuning.patient();

  private JobSettings(ApplicationPlan application) {
    this.application = application;
  }

  static Map<String, String> of(ApplicationPlan application, Path staging) throws IOException {
    JobSettings job = new JobSettings(application);
    job.shape();
    job.folders(staging);
    job.containers();
    job.endurance();
    return job.values;
  }

  /**
   * Removes what a driver's configuration may say of another job's files, and of the resources of
   * its master.
   */
  static void dropForeign(Configuration conf) {
    conf.unset(MRJobConfig.JAR);
    conf.unset(MRJobConfig.MAPREDUCE_JOB_LOG4J_PROPERTIES_FILE);
    conf.getValByRegex(
            "^mapreduce\\.job\\.(cache\\.(files|archives)|classpath\\.)|^yarn\\.app\\.mapreduce\\.am\\.resource\\.")
        .keySet()
        .forEach(conf::unset);
  }

  static int tasksOf(ApplicationPlan application) {
    return application.run instanceof RunRecord ? ((RunRecord) application.run).workers() : 1;
  }

  private void shape() {
    set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    set(MRJobConfig.JOB_NAME, application.name());
    set(MRJobConfig.QUEUE_NAME, application.queue());
    set(MRJobConfig.USER_NAME, application.home.user.getShortUserName());
    set("mapred.mapper.new-api", true);
    set(MRJobConfig.MAP_CLASS_ATTR, AppMapper.class.getName());
    set(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, AppInputFormat.class.getName());
    set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, AppOutputFormat.class.getName());
    set(MRJobConfig.NUM_MAPS, tasksOf(application));

    set(INSTANCES, application.run.spec().hasInstances());
    set(MRJobConfig.NUM_REDUCES, 0);
    set(MRJobConfig.MAP_SPECULATIVE, false);
    set(MRJobConfig.REDUCE_SPECULATIVE, false);
    set(MRJobConfig.SETUP_CLEANUP_NEEDED, true);
    Map<ApplicationAccessType, String> acls = ContainerAccess.acls(application.run.spec());
    set(MRJobConfig.JOB_ACL_VIEW_JOB, requireNonNull(acls.get(ApplicationAccessType.VIEW_APP)));
    set(MRJobConfig.JOB_ACL_MODIFY_JOB, requireNonNull(acls.get(ApplicationAccessType.MODIFY_APP)));
    // Otherwise anybody could kill the task through the master's own port.
    set(MRConfig.MR_ACLS_ENABLED, true);
    set(MRJobConfig.MAPREDUCE_JOB_EMIT_TIMELINE_DATA, false);
    set(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, false);
    set(
        "hadoop.http.filter.initializers",
        "org.apache.hadoop.yarn.server.webproxy.amfilter.AmFilterInitializer");
    values.putAll(ResourceManagerWeb.addresses(application.conf));
    // A job whose task has failed is then still committed, and the committer can give YARN the
    // cause.
    set(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 100);
  }

  private void folders(Path staging) throws IOException {
    UserFolder home = application.home;
    // The master looks for its staging on the default file system. The program keeps the cluster's.
    set("fs.defaultFS", home.fs.getUri());
    values.putAll(MountTables.bypass(application.conf, home.fs.getScheme()));
    set(MRJobConfig.MR_AM_STAGING_DIR, home.store.locate(Folders.STAGING));
    set(MRJobConfig.MAPREDUCE_JOB_DIR, staging);
    set(MRJobConfig.WORKING_DIR, home.root);
    set(Job.SUBMIT_REPLICATION, home.replicas());
    // The master insists on writing history. Where no history server has made a folder for it, it
    // goes into the staging folder, and away with that.
    Optional<Path> history = historyFolder();
    if (!history.isPresent()) {
      set(MRJobConfig.MR_AM_CREATE_JH_INTERMEDIATE_BASE_DIR, true);
    }
    set(
        JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR,
        history.orElse(new Path(staging, "history")));
  }

  /** Only on HDFS: the job's settings hold no credentials for an object store. */
  private Optional<Path> historyFolder() throws IOException {
    ClusterFiles files = application.home.files;
    Path named =
        new Path(JobHistoryUtils.getConfiguredHistoryIntermediateDoneDirPrefix(application.conf));
    try {
      Path folder = files.behindMount(files.view(named).getFileStatus(named).getPath());
      return files.client(folder) instanceof DistributedFileSystem
          ? Optional.of(folder)
          : Optional.empty();
    } catch (FileNotFoundException | org.apache.hadoop.security.AccessControlException none) {
      return Optional.empty();
    }
  }

  private void containers() {
    ContainerLayout layout = application.layout;
    AppSpec spec = application.run.spec();
    values.putAll(ContainerCommands.classPathSettings(application.conf));
    set(MRJobConfig.JOB_UBERTASK_ENABLE, layout.shared());
    set(MRJobConfig.JOB_UBERTASK_MAXMAPS, 1);
    set(MRJobConfig.MR_AM_VMEM_MB, layout.master().getMemorySize());
    set(MRJobConfig.MR_AM_CPU_VCORES, layout.master().getVirtualCores());
    set(MRJobConfig.MAP_MEMORY_MB, layout.programMb());
    set(MRJobConfig.MAP_CPU_VCORES, spec.vcores());
    set(MRJobConfig.MR_AM_COMMAND_OPTS, ContainerCommands.JVM_OPTIONS);
    set(MRJobConfig.MAP_JAVA_OPTS, ContainerCommands.JVM_OPTIONS);
    // The options have what this would add, and a NodeManager before 3.4 chokes on its marker.
    set("mapreduce.jvm.add-opens-as-default", false);
    set(MRJobConfig.MR_AM_LOG_LEVEL, "WARN");
    set(MRJobConfig.MAP_LOG_LEVEL, "WARN");
    if (!layout.shared()) {
      set(YarnConfiguration.IPC_RPC_IMPL, TaskLaunchRpc.class.getName());
      // These win over the usual keys, wherever a site has set them. MapReduce refuses both names
      // for memory at once.
      set(
          application.conf.get(TASK_MEMORY_ALIAS) != null ? TASK_MEMORY_ALIAS : TASK_MEMORY,
          layout.programMb() + "Mi");
      set(TASK_VCORES, spec.vcores());
      ContainerCommands.environment(application.run, application.conf, true)
          .forEach((name, value) -> set(MRJobConfig.MAP_ENV + "." + name, value));
      spec.resources()
          .forEach((type, amount) -> set(MRJobConfig.MAP_RESOURCE_TYPE_PREFIX + type, amount));
      layout.programLabel().ifPresent(label -> set(MRJobConfig.MAP_NODE_LABEL_EXP, label));
    }
  }

  private void endurance() {
    AppSpec spec = application.run.spec();
    set(
        MRJobConfig.MAP_MAX_ATTEMPTS,
        application.containerAttempts()
            + 1
            + (spec.instances() - 1) * (1 + spec.retries() + spec.restarts()));
    set(MRJobConfig.MR_AM_TO_RM_WAIT_INTERVAL_MS, Integer.MAX_VALUE);
    // A later master must run the mapper again, since only the journal knows what is left to do.
    set(MRJobConfig.MR_AM_JOB_RECOVERY_ENABLE, false);
    if (application.conf.getLong(MRJobConfig.TASK_TIMEOUT, 1) <= 0) {
      // With no timeout a task never reports, and is then killed as stuck.
      set(MRJobConfig.TASK_TIMEOUT, 600_000);
    }
  }

  private void set(String name, Object value) {
    values.put(name, value.toString());
  }
}
