package io.yarnapp.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Hadoop's jars from this JVM's class path, linked into the layout of an Apache release. */
final class Distribution {
  /** A line of Maven's dependency list: group, artifact, type and more. */
  private static final Pattern LISTED = Pattern.compile("[\\w.-]+:([\\w.-]+):jar:");

  private static final Pattern JAR_NAME = Pattern.compile("(.+?)-\\d.*\\.jar");
  private static final String DAEMONS_ONLY = "daemon-lib";

  private Distribution() {}

  /** Fills the folder, and returns the class path of a daemon. */
  static List<String> install(Path home) throws IOException {
    Set<String> artifacts = hadoopArtifacts();
    List<String> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path jar = Paths.get(entry).toAbsolutePath();
      String name = jar.toFile().getName();
      Matcher parts = JAR_NAME.matcher(name);
      String folder = parts.matches() && artifacts.contains(parts.group(1)) ? folder(name) : null;
      if (folder != null) {
        Path link = Files.createDirectories(home.resolve(folder)).resolve(name);
        if (!Files.exists(link)) {
          classPath.add(Files.createSymbolicLink(link, jar).toString());
        }
      }
    }
    if (!Files.exists(home.resolve(DAEMONS_ONLY))) {
      throw new IOException(
          "Cannot start a cluster: java.class.path lacks hadoop-minicluster's jars");
    }
    return classPath;
  }

  private static @Nullable String folder(String jar) {
    if (jar.endsWith("-tests.jar")) {
      // The NameNode's web pages are published in no other jar.
      return jar.startsWith("hadoop-hdfs-") ? DAEMONS_ONLY : null;
    }
    for (String project : Arrays.asList("common", "hdfs", "yarn", "mapreduce")) {
      if (jar.startsWith("hadoop-" + project + "-")) {
        return "share/hadoop/" + project;
      }
    }
    return "share/hadoop/common/lib";
  }

  /** Names without versions, since a user's build may choose other versions than ours. */
  private static Set<String> hadoopArtifacts() throws IOException {
    URL list = requireNonNull(Distribution.class.getResource("hadoop-jars.txt"), "hadoop-jars.txt");
    Set<String> artifacts = new HashSet<>();
    Matcher line = LISTED.matcher(IOUtils.toString(list, UTF_8));
    while (line.find()) {
      artifacts.add(line.group(1));
    }
    return artifacts;
  }
}
