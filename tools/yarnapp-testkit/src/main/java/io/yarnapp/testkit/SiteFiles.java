package io.yarnapp.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Writes settings into the files where an administrator would put them. */
final class SiteFiles {
  private static final List<String> CLIENT_FILES =
      Arrays.asList("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");

  private SiteFiles() {}

  static void writeAll(Path confDir, Map<String, String> settings) throws IOException {
    Map<String, Map<String, String>> files = new TreeMap<>();
    settings.forEach(
        (key, value) -> files.computeIfAbsent(fileOf(key), f -> new TreeMap<>()).put(key, value));
    for (Map.Entry<String, Map<String, String>> file : files.entrySet()) {
      write(confDir.resolve(file.getKey()), file.getValue());
    }
    try (InputStream logging = SiteFiles.class.getResourceAsStream("cluster-log4j.properties")) {
      Files.copy(logging, confDir.resolve("log4j.properties"));
    }
  }

  static void write(Path file, Map<String, String> settings) throws IOException {
    Configuration conf = new Configuration(false);
    settings.forEach(conf::set);
    Files.createDirectories(file.getParent());
    try (OutputStream out = Files.newOutputStream(file)) {
      conf.writeXml(out);
    }
  }

  static Configuration read(Path confDir) {
    Configuration conf = new YarnConfiguration();
    CLIENT_FILES.forEach(file -> add(conf, confDir.resolve(file)));
    return conf;
  }

  static void add(Configuration conf, Path file) {
    conf.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
  }

  private static String fileOf(String key) {
    if (key.startsWith("yarn.scheduler.capacity.")) {
      return "capacity-scheduler.xml";
    } else if (key.startsWith("yarn.resource-types")) {
      return "resource-types.xml";
    } else if (key.startsWith("mapreduce.") || key.startsWith("yarn.app.mapreduce.")) {
      return "mapred-site.xml";
    } else if (key.startsWith("yarn.")) {
      return "yarn-site.xml";
    }
    return key.startsWith("dfs.") ? "hdfs-site.xml" : "core-site.xml";
  }
}
