package io.yarnapp.sites;

import static java.util.stream.Collectors.joining;

import io.yarnapp.harness.Shell;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.process.TestProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Hive or HBase as a site has it: jars and a site file in a home folder, with the cluster's Hadoop.
 */
final class Installation {

  static final String PRINCIPAL = "hadoop/localhost@EXAMPLE.COM";

  final Path home;
  private final TestCluster cluster;
  private final String product;

  /** Fetches the jars once, into the build's top folder. */
  Installation(TestCluster cluster, String product, Map<String, String> site) throws Exception {
    this.cluster = cluster;
    this.product = product;
    Path jars =
        Files.createDirectories(Path.of("../../target")).toRealPath().resolve(product + "/lib");
    if (!Files.exists(jars)) {
      new TestProcess(
              new ProcessBuilder(
                  "mvn",
                  "-B",
                  "-q",
                  "-f",
                  "src/services/" + product + "/pom.xml",
                  "-DincludeScope=runtime",
                  "-DoutputDirectory=" + jars + ".new",
                  "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"),
              Path.of("target"))
          .finish()
          .exits(0);
      Files.move(Path.of(jars + ".new"), jars);
    }
    home = Files.createDirectory(cluster.directory().resolve(product));
    Files.createSymbolicLink(home.resolve("lib"), jars);
    Files.createDirectory(home.resolve("conf"));
    Server.writeSettings(siteFile(), site);
  }

  Path siteFile() {
    return home.resolve("conf/" + product + "-site.xml");
  }

  String classPath() {
    return home + "/conf:" + home + "/lib/*";
  }

  Server start(String main, int port, String... args) throws Exception {
    Path folder = Files.createDirectory(home.resolve(main));
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-Djava.security.krb5.conf=" + cluster.krb5Conf().orElseThrow()));
    Stream.of(
            "java.lang",
            "java.lang.reflect",
            "java.net",
            "java.nio",
            "java.util",
            "sun.nio.ch",
            "jdk.internal.misc")
        .forEach(opened -> command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED"));
    String hadoop =
        Stream.of("common", "common/lib", "hdfs", "yarn", "mapreduce")
            .map(part -> cluster.directory() + "/hadoop/share/hadoop/" + part + "/*")
            .collect(joining(":"));
    command.addAll(List.of("-cp", cluster.confDir() + ":" + hadoop + ":" + classPath(), main));
    command.addAll(List.of(args));
    return new Server(new ProcessBuilder(command).redirectErrorStream(true), folder, port);
  }

  /** Compiles programs from the resources against its client, and returns their folder. */
  Path compile(String... programs) throws Exception {
    new Shell(home, Map.of())
        .run(
            "$JAVA_HOME/bin/javac -proc:none -d classes -cp \"lib/*:$1/hadoop/share/hadoop/common/*\" $2",
            cluster.directory().toString(),
            Stream.of(programs)
                .map(name ->
                    Path.of("src/test/resources/services", name + ".java")
                        .toAbsolutePath()
                        .toString())
                .collect(joining(" ")))
        .exits(0);
    return home.resolve("classes");
  }
}
