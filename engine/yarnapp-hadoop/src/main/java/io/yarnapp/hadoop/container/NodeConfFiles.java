package io.yarnapp.hadoop.container;

import static java.util.stream.Collectors.toList;

import io.yarnapp.hadoop.ClusterConf;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * The files in a node's {@code HADOOP_CONF_DIR}. Some managers let a container open them by name,
 * but not list them.
 */
final class NodeConfFiles {
  private static final List<String> USUAL =
      Arrays.asList(
          "log4j.properties",
          "hadoop-env.sh",
          "yarn-env.sh",
          "mapred-env.sh",
          "hadoop-metrics2.properties",
          "resource-types.xml",
          "topology.map",
          "topology.py",
          "hbase-site.xml",
          "hive-site.xml",
          "tez-site.xml",
          "ozone-site.xml");

  private NodeConfFiles() {}

  static List<Path> besidesSiteFiles(Configuration conf) {
    String folder = System.getenv("HADOOP_CONF_DIR");
    if (folder == null || folder.isEmpty()) {
      return Collections.emptyList();
    }
    String[] listed = new File(folder).list();
    Stream<String> names =
        listed != null
            ? Arrays.stream(listed)
            : Stream.concat(USUAL.stream(), Stream.of(ClusterConf.sslClientFile(conf)));
    return names
        .filter(name -> !ClusterConf.siteFiles().contains(name))
        .map(name -> new File(folder, name).getAbsoluteFile())
        .filter(File::canRead)
        .map(File::toPath)
        .collect(toList());
  }
}
