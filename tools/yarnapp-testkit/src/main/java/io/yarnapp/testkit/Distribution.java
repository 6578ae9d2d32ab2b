package io.yarnapp.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.net.URI;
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
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Hadoop's jars from this JVM's class path, linked into the layout of an Apache release. */
final class Distribution {
  /** A line of Maven's dependency list: group, artifact, type and more. */
  private static final Pattern LISTED = Pattern.compile("[\\w.-]+:([\\w.-]+):jar:");

  private static final Pattern JAR_NAME = Pattern.compile("(.+?)-\\d.*\\.jar");
  private static final String DAEMONS_ONLY = "daemon-lib";

  private Distribution() {}

  /**
   * Fills the home from a folder of jars, or else the class path, and returns a daemon's class
   * path.
   */
  static List<String> install(Path home, @Nullable Path jars, List<Path> extra) throws IOException {
    List<String> classPath = new ArrayList<>();
    List<Path> all = new ArrayList<>(jars == null ? onClassPath() : in(jars));
    all.addAll(extra);
    for (Path jar : all) {
      String name = jar.toFile().getName();
      String folder = folder(name);
      if (folder != null) {
        Path link = Files.createDirectories(home.resolve(folder)).resolve(name);
        if (!Files.exists(link)) {
          classPath.add(Files.createSymbolicLink(link, jar).toString());
        }
      }
    }
    if (!Files.exists(home.resolve(DAEMONS_ONLY))) {
      throw new IOException(
          "Cannot start a cluster: "
              + (jars == null ? "java.class.path" : jars)
              + " lacks hadoop-minicluster's jars");
    }
    Path testkit =
        Paths.get(
            URI.create(
                Distribution.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    classPath.add(
        Files.createSymbolicLink(
                home.resolve(DAEMONS_ONLY).resolve(testkit.toFile().getName()), testkit)
            .toString());
    return classPath;
  }

  private static List<Path> in(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().collect(toList());
    }
  }

  private static List<Path> onClassPath() throws IOException {
    Set<String> artifacts = hadoopArtifacts();
    List<Path> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Matcher parts = JAR_NAME.matcher(new File(entry).getName());
      if (parts.matches() && artifacts.contains(parts.group(1))) {
        jars.add(Paths.get(entry).toAbsolutePath());
      }
    }
    return jars;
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
