package io.yarnapp.mapreduce;

import io.yarnapp.core.Refusal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** On the node, a key that the administrator has marked final wins over the job's value. */
final class FinalKeys {
  /** Without these the job is not the run that was asked for. The rest only make it quicker. */
  private static final Set<String> ESSENTIAL =
      new HashSet<>(
          Arrays.asList(
              "fs.defaultFS",
              MRJobConfig.MR_AM_STAGING_DIR,
              MRJobConfig.NUM_REDUCES,
              MRJobConfig.JOB_UBERTASK_ENABLE,
              MRJobConfig.MAP_MEMORY_MB,
              MRJobConfig.MAP_CPU_VCORES,
              JobSettings.TASK_MEMORY,
              JobSettings.TASK_MEMORY_ALIAS,
              JobSettings.TASK_VCORES,
              YarnConfiguration.IPC_RPC_IMPL));

  /** MapReduce compares these with the task's size before it runs the task in its master. */
  private static final Set<String> ESSENTIAL_IF_SHARED =
      new HashSet<>(
          Arrays.asList(
              MRJobConfig.MR_AM_VMEM_MB,
              MRJobConfig.MR_AM_CPU_VCORES,
              MRJobConfig.JOB_UBERTASK_MAXMAPS));

  private FinalKeys() {}

  static boolean forbid(Configuration conf, String name, String value) {
    return conf.getFinalParameters().contains(name)
        && !plain(conf.getTrimmed(name, "")).equals(plain(value));
  }

  /** Drops what the job cannot have, and refuses the run if that is essential. */
  static void yieldTo(Configuration conf, Map<String, String> job, boolean shared) {
    for (String name : conf.getFinalParameters()) {
      String wanted = job.get(name);
      if (wanted != null && forbid(conf, name, wanted)) {
        if (ESSENTIAL.contains(name) || (shared && ESSENTIAL_IF_SHARED.contains(name))) {
          throw new Refusal(
              String.format(
                  "the job needs %s=%s, but the cluster's files make it final at %s; use the native-am backend",
                  name, wanted, conf.getTrimmed(name)));
        }
        job.remove(name);
      }
    }
  }

  /** A file system's address may be written with or without a last slash and the default port. */
  private static String plain(String value) {
    return value.trim().replaceFirst("(:8020)?/*$", "");
  }
}
