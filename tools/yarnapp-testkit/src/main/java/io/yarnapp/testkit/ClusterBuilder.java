package io.yarnapp.testkit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.resource.DominantResourceCalculator;
import org.jspecify.annotations.Nullable;

/** Describes a {@link TestCluster}. Each call of {@link #start()} starts another. */
public final class ClusterBuilder {
  final Map<String, String> settings = new TreeMap<>();
  final Map<String, String> env = new TreeMap<>();
  boolean separateJvms;
  boolean defaultTimings;
  boolean highAvailability;
  Recovery recovery = Recovery.OFF;
  StateStore store = StateStore.HDFS;
  @Nullable String label;
  @Nullable Path directory;

  int nodes = 1;
  boolean unprivileged;
  final List<String> serversOnly = new ArrayList<>();
  final List<Path> confFiles = new ArrayList<>();
  final List<Path> extraJars = new ArrayList<>();
  boolean twoNameNodes;
  boolean historyServer;
  @Nullable Duration ticketLifetime;
  @Nullable Path hadoopJars;
  Path jdk = Paths.get(System.getProperty("java.home"));

  ClusterBuilder() {}

  /**
   * Secures the cluster with a KDC whose tickets last this long. That puts this JVM's Hadoop into
   * Kerberos mode for good, and only one such cluster can run in it at a time.
   */
  public ClusterBuilder kerberos(Duration ticketLifetime) {
    this.ticketLifetime = requireNonNull(ticketLifetime, "ticketLifetime");
    return this;
  }

  /**
   * Runs the cluster on the jars in this folder: another version's hadoop-minicluster with its
   * dependencies.
   */
  public ClusterBuilder hadoop(Path jars) {
    hadoopJars = jars.toAbsolutePath();
    return this;
  }

  /** Runs the daemons, and so the containers, on this JDK. */
  public ClusterBuilder jdk(Path home) {
    jdk = home.toAbsolutePath();
    return this;
  }

  /** Starts an active and a standby NameNode. Implies separate JVMs. */
  public ClusterBuilder twoNameNodes() {
    twoNameNodes = true;
    return separateJvms(true);
  }

  /** Starts this many nodes, each a NodeManager and a DataNode. Implies separate JVMs. */
  public ClusterBuilder nodes(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("A cluster needs at least one node: " + count);
    }
    nodes = count;
    return separateJvms(true);
  }

  /**
   * Runs the daemons as the Unix user 1 and containers as 65534, with the folder permissions that
   * LinuxContainerExecutor gives. Containers cannot list the configuration's folder. This JVM must
   * be root's and have {@code setpriv}, and the cluster's folder must lie where everybody can reach
   * it. Implies separate JVMs.
   */
  public ClusterBuilder unprivileged() {
    unprivileged = true;
    return setting(YarnConfiguration.NM_CONTAINER_EXECUTOR, OtherUserExecutor.class.getName())
        .separateJvms(true);
  }

  /**
   * Keeps the settings whose names match a regular expression from clients and containers. The
   * daemons still have them.
   */
  public ClusterBuilder serversOnly(String names) {
    serversOnly.add(requireNonNull(names, "names"));
    return this;
  }

  /** Copies a file, such as ssl-client.xml, in among the site files. */
  public ClusterBuilder confFile(Path file) {
    confFiles.add(file.toAbsolutePath());
    return this;
  }

  /** Adds a jar, such as a file system's connector, to the Hadoop of daemons and containers. */
  public ClusterBuilder extraJar(Path jar) {
    extraJars.add(jar.toAbsolutePath());
    return this;
  }

  /** Starts MapReduce's JobHistory server. */
  public ClusterBuilder historyServer() {
    historyServer = true;
    return this;
  }

  /** Gives each daemon a JVM of its own, so that it can be killed or paused alone. */
  public ClusterBuilder separateJvms(boolean separateJvms) {
    this.separateJvms = separateJvms;
    return this;
  }

  /**
   * Keeps Hadoop's heartbeats and waits and the JVM's compiler and collector, as for a benchmark.
   */
  public ClusterBuilder defaultTimings(boolean defaultTimings) {
    this.defaultTimings = defaultTimings;
    return this;
  }

  /** Sets what a restarted ResourceManager remembers, and where. Implies separate JVMs. */
  public ClusterBuilder recovery(Recovery recovery, StateStore store) {
    this.recovery = requireNonNull(recovery, "recovery");
    this.store = requireNonNull(store, "store");
    return separateJvms(true);
  }

  /** Starts two ResourceManagers that preserve work through ZooKeeper. Implies separate JVMs. */
  public ClusterBuilder highAvailability() {
    highAvailability = true;
    return recovery(Recovery.WORK_PRESERVING, StateStore.ZOOKEEPER);
  }

  /**
   * Adds a second NodeManager with a non-exclusive label. The first stays without, since YARN puts
   * no ApplicationMaster on a labelled node unless it asks for the label.
   */
  public ClusterBuilder labelledNode(String label) {
    this.label = requireNonNull(label, "label");
    return this;
  }

  /** Gives each node this much of a resource type, and has the Capacity Scheduler count it. */
  public ClusterBuilder resourceType(String name, long perNode) {
    settings.merge("yarn.resource-types", requireNonNull(name, "name"), (a, b) -> a + "," + b);
    return setting("yarn.nodemanager.resource-type." + name, Long.toString(perNode))
        .setting(
            "yarn.scheduler.capacity.resource-calculator",
            DominantResourceCalculator.class.getName());
  }

  /** Puts a Hadoop setting into the cluster's site files, over the testkit's own. */
  public ClusterBuilder setting(String key, String value) {
    settings.put(key, requireNonNull(value, key));
    return this;
  }

  /** Adds a variable to the daemons' environment, which takes only PATH from this JVM's. */
  public ClusterBuilder env(String name, String value) {
    env.put(name, requireNonNull(value, name));
    return this;
  }

  /** Keeps data and logs in this new or empty folder. The default is deleted on close. */
  public ClusterBuilder directory(Path directory) {
    this.directory = directory.toAbsolutePath();
    return this;
  }

  /** Starts the cluster and waits until it can run applications. */
  public TestCluster start() {
    if (highAvailability && (recovery == Recovery.OFF || store != StateStore.ZOOKEEPER)) {
      throw new IllegalStateException(
          "Cannot fail over without recovery through ZooKeeper: " + recovery + ", " + store);
    }
    try {
      return TestCluster.start(this, emptyDirectory());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot start a cluster: " + e.getMessage(), e);
    }
  }

  private Path emptyDirectory() throws IOException {
    if (directory == null) {
      return Files.createTempDirectory("yarnapp-cluster");
    }
    try (Stream<Path> content = Files.list(Files.createDirectories(directory))) {
      if (content.findAny().isPresent()) {
        throw new IOException("its folder is not empty: " + directory);
      }
    }
    return directory;
  }
}
