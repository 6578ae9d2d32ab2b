package io.yarnapp.hadoop;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.record.RunRecord;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;

/** Gives a program the cluster's Hadoop: jars, configuration, user and tokens. */
final class ProgramHadoop {
  private final RunRecord run;
  private final Path container;
  private final Path confFolder;

  /** Writes the program's configuration into the attempt's folder. */
  ProgramHadoop(RunRecord run, Configuration conf, Path container, Path attempt)
      throws IOException {
    this.run = run;
    this.container = container;
    confFolder = Files.createDirectory(attempt.resolve("conf"));
    writeConf(conf);
  }

  List<String> classPath() {
    List<String> entries = new ArrayList<>();
    if (run.spec.isCommand()) {
      return entries;
    }
    // Ahead of Hadoop's jars, which a program that does not use them then never opens.
    entries.add(container.resolve(Links.RUNTIME).toString());
    if (!run.spec.isolated()) {
      entries.add(confFolder.toString());
      entries.addAll(hadoopJars());
    }
    return entries;
  }

  /** Returns the container's class path without what belongs to this container alone. */
  List<String> hadoopJars() {
    return Arrays.stream(ContainerRun.variable("CLASSPATH").split(File.pathSeparator, -1))
        .map(container::resolve)
        .filter(entry -> !isContainersOwn(entry))
        .map(Path::toString)
        .collect(toList());
  }

  private boolean isContainersOwn(Path entry) {
    return entry.equals(container)
        || entry.equals(container.resolve("*"))
        || entry.startsWith(container.resolve("job.jar"));
  }

  Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>();
    variables.put("HADOOP_CONF_DIR", confFolder.toString());
    variables.put(
        "HADOOP_TOKEN_FILE_LOCATION", container.resolve(TokenKeeper.PROGRAM_FILE).toString());
    // Without Kerberos, Hadoop would act as the user that runs the NodeManager.
    variables.put("HADOOP_USER_NAME", ContainerRun.variable("USER"));
    if (UserGroupInformation.isSecurityEnabled()
        && !ContainerRun.variable("USER").equals(System.getProperty("user.name"))) {
      // With Kerberos it ignores that name, and would look for the home folder of the process's
      // user.
      variables.put("HADOOP_PROXY_USER", ContainerRun.variable("USER"));
    }
    return variables;
  }

  private void writeConf(Configuration conf) throws IOException {
    Map<String, String> values = ClusterConf.chosen(conf);
    // The jobs that the program submits carry the run's own tokens.
    values.put(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, "false");
    values.putAll(run.spec.settings());
    values.merge(
        MRJobConfig.JOB_TAGS,
        ResourceManager.childTags(run),
        (given, own) -> given.isEmpty() ? own : given + "," + own);
    // Each project's defaults are read after core-site.xml, so every site file needs the values.
    for (String name : ClusterConf.siteFiles()) {
      try (OutputStream out = Files.newOutputStream(confFolder.resolve(name))) {
        ConfXml.write(values, Collections.emptySet(), out);
      }
    }
    String nodeConf = System.getenv("HADOOP_CONF_DIR");
    for (Path file :
        nodeConf == null
            ? Collections.<Path>emptyList()
            : LocalFiles.children(Paths.get(nodeConf))) {
      String name = String.valueOf(file.getFileName());
      if (!ClusterConf.siteFiles().contains(name)) {
        Files.createSymbolicLink(confFolder.resolve(name), file.toAbsolutePath());
      }
    }
  }
}
