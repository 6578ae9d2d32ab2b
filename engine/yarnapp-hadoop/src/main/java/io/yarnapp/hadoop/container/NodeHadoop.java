package io.yarnapp.hadoop.container;

import static java.util.stream.Collectors.toList;

import io.yarnapp.core.process.HostJars;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.yarn.ContainerCommands;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;

/** The Hadoop that all the programs of a container get. */
final class NodeHadoop {
  final SortedMap<String, String> settings;
  final List<Path> otherConfFiles;

  /** The container's class path without what belongs to this container alone. */
  final List<String> classPath;

  final HostJars jars;

  NodeHadoop(Configuration conf, Path container) {
    settings = ClusterConf.chosen(conf);
    otherConfFiles = NodeConfFiles.besidesSiteFiles(conf);
    classPath =
        Arrays.stream(ContainerCommands.variable("CLASSPATH").split(File.pathSeparator, -1))
            .map(container::resolve)
            .filter(entry ->
                !entry.equals(container)
                    && !entry.equals(container.resolve("*"))
                    && !entry.startsWith(container.resolve("job.jar")))
            .map(Path::toString)
            .collect(toList());
    jars = new HostJars(classPath);
  }
}
