package io.yarnapp.hadoop.container;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.ConfXml;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.hadoop.yarn.SubmitterIdentity;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Gives a program the cluster's Hadoop: jars, configuration, user and tokens. */
final class ProgramHadoop {
  private final RunRecord run;
  private final Path container;
  private final Path confFolder;

  /** Writes the program's configuration into the attempt's folder. */
  ProgramHadoop(
      RunRecord run, SiteSettings site, SecretValues secrets, Path container, Path attempt)
      throws IOException {
    this.run = run;
    this.container = container;
    confFolder = Files.createDirectory(attempt.resolve("conf"));
    writeConf(site, secrets);
  }

  List<String> classPath() {
    List<String> entries = new ArrayList<>();
    if (!run.spec().isCommand()) {
      // Ahead of Hadoop's jars, which a program that does not use them then never opens.
      entries.add(container.resolve(ContainerLinks.RUNTIME).toString());
    }
    if (!run.spec().isolated()) {
      entries.add(confFolder.toString());
      entries.addAll(hadoopJars());
    }
    return entries;
  }

  /** Returns the container's class path without what belongs to this container alone. */
  List<String> hadoopJars() {
    return Arrays.stream(ContainerCommands.variable("CLASSPATH").split(File.pathSeparator, -1))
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
        "HADOOP_TOKEN_FILE_LOCATION", container.resolve(TokenRefresher.PROGRAM_FILE).toString());
    SubmitterIdentity.addForKerberos(variables);
    return variables;
  }

  private void writeConf(SiteSettings site, SecretValues secrets) throws IOException {
    Map<String, String> values = new TreeMap<>(site.values);
    values.putAll(secrets.settings);
    // The jobs that the program submits carry the run's own tokens.
    values.put(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, "false");
    values.putAll(run.spec().settings());
    new ChildJobTags(run).addToSettings(values);
    // Each project's defaults are read after core-site.xml, so every site file needs the values.
    for (String name : ClusterConf.siteFiles()) {
      try (OutputStream out = Files.newOutputStream(confFolder.resolve(name))) {
        ConfXml.write(values, Collections.emptySet(), out);
      }
    }
    for (Path file : site.otherFiles) {
      Files.createSymbolicLink(confFolder.resolve(String.valueOf(file.getFileName())), file);
    }
  }

  /** What all the programs of a container get. */
  static final class SiteSettings {
    private final SortedMap<String, String> values;
    private final List<Path> otherFiles;

    SiteSettings(Configuration conf) {
      values = ClusterConf.chosen(conf);
      otherFiles = NodeConfFiles.besidesSiteFiles(conf);
    }
  }
}
