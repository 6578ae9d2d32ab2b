package io.yarnapp.nativeam;

import io.yarnapp.hadoop.yarn.ContainerCommands;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;

/** Starts one of this backend's main classes in a container. */
final class ContainerLaunches {
  private ContainerLaunches() {}

  /** Returns the command and class path, with no files and no variables of the run yet. */
  static ContainerLaunchContext of(Class<?> main, String argument, Configuration conf)
      throws IOException {
    Configuration tuned = new Configuration(conf);
    ContainerCommands.classPathSettings(conf).forEach(tuned::set);
    Map<String, String> environment = new HashMap<>();
    // The same jars and variables as a job's master gets, so a program can submit jobs.
    MRApps.setClasspath(environment, tuned);
    MRApps.setEnvFromInputProperty(
        environment,
        MRJobConfig.MR_AM_ADMIN_USER_ENV,
        MRJobConfig.DEFAULT_MR_AM_ADMIN_USER_ENV,
        tuned);
    MRApps.setEnvFromInputProperty(environment, MRJobConfig.MR_AM_ENV, null, tuned);

    String command =
        String.join(
            " ",
            ContainerCommands.JAVA,
            ContainerCommands.JVM_OPTIONS,
            "-Djava.io.tmpdir=$PWD/tmp -Dlog4j.configuration=io/yarnapp/nativeam/log4j.properties",
            main.getName(),
            argument,
            "2><LOG_DIR>/stderr 1>&2");
    return ContainerLaunchContext.newInstance(
        new HashMap<>(), environment, Collections.singletonList(command), null, null, null);
  }
}
