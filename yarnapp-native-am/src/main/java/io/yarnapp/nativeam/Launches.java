package io.yarnapp.nativeam;

import io.yarnapp.hadoop.ContainerRun;
import io.yarnapp.hadoop.Containers;
import io.yarnapp.hadoop.Preload;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;

/** Starts one of this backend's main classes in a container. */
final class Launches {
  private Launches() {}

  /** Returns the command and class path, with no files and no variables of the run yet. */
  static ContainerLaunchContext of(Class<?> main, Configuration conf) throws IOException {
    Configuration tuned = new Configuration(conf);
    Containers.classPathSettings(conf).forEach(tuned::set);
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
            Containers.java(main.getSimpleName()),
            Containers.JVM_OPTIONS,
            "-Djava.io.tmpdir=$PWD/tmp -Dlog4j.configuration=io/yarnapp/nativeam/log4j.properties",
            main.getName(),
            "2><LOG_DIR>/stderr 1>&2");
    return ContainerLaunchContext.newInstance(
        new HashMap<>(), environment, Collections.singletonList(command), null, null, null);
  }

  /** In a container: logs in as the submitter and returns the launcher's configuration. */
  static Configuration enter() throws IOException {
    Preload.start();
    Configuration conf = ContainerRun.shippedConf();
    conf.size();
    Preload.finish(conf);
    File tokens = new File(ContainerRun.variable(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION));
    ContainerRun.actAsSubmitter(Credentials.readTokenStorageFile(tokens, conf));
    return conf;
  }
}
