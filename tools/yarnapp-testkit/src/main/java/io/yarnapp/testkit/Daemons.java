package io.yarnapp.testkit;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The child JVMs of one cluster: which there are, their command lines, and their order. */
final class Daemons {
  static final String ALL = "all";
  static final String ZOOKEEPER = "zookeeper";
  static final String NAME_NODE = "namenode";
  static final String SECOND_NAME_NODE = NAME_NODE + "2";
  static final String HISTORY_SERVER = "historyserver";
  static final String DATA_NODE = "datanode";
  static final String RESOURCE_MANAGER = "resourcemanager";
  static final String NODE_MANAGER = "nodemanager";
  static final String LABELLED_NODE = NODE_MANAGER + "-labelled";

  private final ClusterBuilder plan;
  private final Path directory;
  private final List<String> classPath = new ArrayList<>();
  private final Map<String, Daemon> jvms = new ConcurrentHashMap<>();

  /** A NodeManager that starts again forgets these. */
  private final Map<ContainerId, ContainerProcess> orphans = new ConcurrentSkipListMap<>();

  private final Supplier<ClusterSetup> setup;
  private volatile String activeNameNode = NAME_NODE;

  Daemons(ClusterBuilder plan, Path directory, Supplier<ClusterSetup> setup) {
    this.setup = setup;
    this.plan = plan;
    this.directory = directory;
  }

  static Path settingsFile(Path directory, String name) {
    return directory.resolve("daemons/" + name + ".xml");
  }

  /** Returns the name of the daemon of one kind on a node. Nodes count from 1. */
  static String onNode(String kind, int node) {
    return node == 1 ? kind : kind + node;
  }

  /** Takes the settings that all daemons have besides the site files. */
  void start(Map<String, String> serverSettings) throws IOException {
    SiteFiles.write(settingsFile(directory, ALL), serverSettings);
    Files.createDirectories(directory.resolve("logs"));
    Files.createDirectories(directory.resolve("tmp"));
    classPath.add(directory.resolve("conf").toString());
    classPath.addAll(
        Distribution.install(directory.resolve("hadoop"), plan.hadoopJars, plan.extraJars));
    List<List<String>> stages = Arrays.asList(storage(), resourceManagers(), nodeManagers());
    if (plan.unprivileged) {
      UnixAccounts.handOver(directory);
    }
    if (!plan.separateJvms) {
      // Of YARN's web applications in one JVM only the last works, so the ResourceManager has none
      // beside it.
      Daemon nodes = jvm("nodes", stages.get(2));
      nodes.spawn();
      jvm("cluster", stages.subList(0, 2).stream().flatMap(List::stream).collect(toList())).start();
      nodes.start();
      return;
    }
    for (List<String> stage : stages) {
      stage.forEach(name -> jvm(name, Collections.singletonList(name)).spawn());
      stage.forEach(name -> named(name).start());
      if (stage.contains(DATA_NODE)) {
        if (plan.twoNameNodes) {
          jvm(SECOND_NAME_NODE, Collections.singletonList(defineNameNode(SECOND_NAME_NODE)))
              .start();
          setup.get().activate(NAME_NODE);
        }
        setup.get().awaitHdfs(plan.nodes);
      }
    }
  }

  Daemon named(String name) {
    Daemon daemon = jvms.get(name);
    if (daemon == null) {
      throw new IllegalStateException(
          "Cannot control the "
              + name
              + ": "
              + (plan.separateJvms
                  ? "this cluster has none"
                  : "it shares a JVM; use separateJvms(true)"));
    }
    return daemon;
  }

  Daemon activeNameNode() {
    return named(activeNameNode);
  }

  void failOverNameNode() throws IOException {
    String standby = activeNameNode.equals(NAME_NODE) ? SECOND_NAME_NODE : NAME_NODE;
    named(standby).start();
    activeNameNode().kill();
    setup.get().activate(standby);
    activeNameNode = standby;
  }

  List<ContainerProcess> containers() {
    Map<ContainerId, ContainerProcess> all = new TreeMap<>(orphans);
    all.values().removeIf(container -> !container.alive());
    ContainerProcess.under(directory).forEach(container -> all.put(container.id(), container));
    return new ArrayList<>(all.values());
  }

  void stop() {
    jvms.values().forEach(Daemon::kill);
    containers().forEach(ContainerProcess::kill);
  }

  private List<String> storage() throws IOException {
    List<String> names = new ArrayList<>();
    if (plan.recovery != Recovery.OFF && plan.store == StateStore.ZOOKEEPER) {
      names.add(define(ZOOKEEPER, Collections.emptyMap()));
    }
    names.add(defineNameNode(NAME_NODE));
    names.add(define(DATA_NODE, Collections.emptyMap()));
    for (int node = 2; node <= plan.nodes; node++) {
      String name = onNode(DATA_NODE, node);
      names.add(define(name, Site.dataNode(directory.resolve("data").resolve(name))));
    }
    return names;
  }

  private String defineNameNode(String name) throws IOException {
    Map<String, String> own = new TreeMap<>();
    own.put("dfs.namenode.name.dir", directory.resolve("data").resolve(name).toUri().toString());
    if (plan.twoNameNodes) {
      own.put("dfs.ha.namenode.id", name);
    }
    return define(name, own);
  }

  private List<String> resourceManagers() throws IOException {
    List<String> names = new ArrayList<>();
    if (plan.highAvailability) {
      for (String id : Site.PAIR) {
        names.add(define(id, Collections.singletonMap(YarnConfiguration.RM_HA_ID, id)));
      }
    } else {
      names.add(define(RESOURCE_MANAGER, Collections.emptyMap()));
    }
    return names;
  }

  private List<String> nodeManagers() throws IOException {
    List<String> names = new ArrayList<>();
    for (int node = 1; node <= plan.nodes; node++) {
      names.add(onNode(NODE_MANAGER, node));
    }
    if (plan.label != null) {
      names.add(LABELLED_NODE);
    }
    for (String name : names) {
      define(name, Site.node(directory.resolve("nodes").resolve(name)));
    }
    if (plan.historyServer) {
      names.add(define(HISTORY_SERVER, Collections.emptyMap()));
    }
    return names;
  }

  private String define(String name, Map<String, String> ownSettings) throws IOException {
    SiteFiles.write(settingsFile(directory, name), ownSettings);
    return name;
  }

  private Daemon jvm(String name, List<String> daemons) {
    Path readyFile = directory.resolve("daemons/" + name + ".pid");
    List<String> command = new ArrayList<>();
    if (plan.unprivileged) {
      command.addAll(UnixAccounts.asDaemon(name.startsWith(NODE_MANAGER)));
    }
    Collections.addAll(
        command,
        plan.jdk.resolve("bin/java").toString(),
        "-XX:+IgnoreUnrecognizedVMOptions",
        "--add-opens=java.base/java.lang=ALL-UNNAMED");
    if (plan.ticketLifetime != null) {
      command.add("-Djava.security.krb5.conf=" + Kdc.krb5Conf(directory));
    }
    if (!plan.defaultTimings) {
      Collections.addAll(command, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    }
    Collections.addAll(command, "-Xmx1g", "-Djava.io.tmpdir=" + directory.resolve("tmp"));
    Collections.addAll(command, "-cp", String.join(File.pathSeparator, classPath));
    Collections.addAll(
        command, DaemonMain.class.getName(), directory.toString(), readyFile.toString());
    command.addAll(daemons);
    ProcessBuilder process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(
                ProcessBuilder.Redirect.appendTo(
                    directory.resolve("logs/" + name + ".log").toFile()));
    setEnvironment(process.environment());
    Daemon daemon =
        new Daemon(
            name, process, readyFile, () -> containers().forEach(c -> orphans.put(c.id(), c)));
    jvms.put(name, daemon);
    return daemon;
  }

  private void setEnvironment(Map<String, String> env) {
    env.keySet().retainAll(Collections.singleton("PATH"));
    env.put("JAVA_HOME", plan.jdk.toString());
    if (plan.ticketLifetime != null) {
      env.put("KRB5_CONFIG", Kdc.krb5Conf(directory).toString());
    }
    env.put("HADOOP_CONF_DIR", directory.resolve("conf").toString());
    for (String project : Arrays.asList("COMMON", "HDFS", "YARN")) {
      env.put("HADOOP_" + project + "_HOME", directory.resolve("hadoop").toString());
    }
    env.put("HADOOP_USER_NAME", Site.NODE_USER);
    // As Hadoop's own start scripts do; containers inherit it.
    env.put("MALLOC_ARENA_MAX", "4");
    env.putAll(plan.env);
  }
}
