package io.yarnapp.hadoop.container;

import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.ConfXml;
import io.yarnapp.hadoop.yarn.ContainerLinks;
import io.yarnapp.hadoop.yarn.SubmitterIdentity;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Gives a program the cluster's Hadoop: jars, configuration, user and tokens. */
final class ProgramHadoop {
  private final RunRecord run;
  private final Path container;
  private final Path confFolder;

  /** Writes the program's configuration into the attempt's folder. */
  ProgramHadoop(RunRecord run, NodeHadoop site, SecretValues secrets, Path container, Path attempt)
      throws IOException {
    this.run = run;
    this.container = container;
    confFolder = Files.createDirectory(attempt.resolve("conf"));
    writeConf(site, secrets);
  }

  /** Returns what comes between the program's own jars and Hadoop's. */
  List<String> classPath() {
    List<String> entries = new ArrayList<>();
    if (!run.spec().isCommand()) {
      // Ahead of Hadoop's jars, which a program that does not use them then never opens.
      entries.add(container.resolve(ContainerLinks.RUNTIME).toString());
    }
    if (!run.spec().isolated()) {
      entries.add(confFolder.toString());
    }
    return entries;
  }

  Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>();
    variables.put("HADOOP_CONF_DIR", confFolder.toString());
    variables.put(
        "HADOOP_TOKEN_FILE_LOCATION", container.resolve(TokenRefresher.PROGRAM_FILE).toString());
    SubmitterIdentity.addForKerberos(run.spec(), variables);
    return variables;
  }

  private void writeConf(NodeHadoop site, SecretValues secrets) throws IOException {
    Map<String, String> values = new TreeMap<>(site.settings);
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
    for (Path file : site.otherConfFiles) {
      Files.createSymbolicLink(confFolder.resolve(String.valueOf(file.getFileName())), file);
    }
  }
}
