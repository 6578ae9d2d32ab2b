package io.yarnapp.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/**
 * HDFS and YARN on loopback, run by Hadoop's own daemons in child JVMs that end with this one.
 * Containers see Hadoop's jars and nothing else of the test's class path, as on a real cluster.
 */
public final class TestCluster implements AutoCloseable {
  private static @Nullable TestCluster shared;

  private final Path directory;
  private final boolean temporary;
  private final Users users;
  private final Daemons daemons;
  private final Thread shutdownHook = new Thread(this::stop, "yarnapp-cluster-stop");
  private final YarnClient yarn = YarnClient.createYarnClient();
  private final FileSystem hdfs = new DistributedFileSystem();

  private TestCluster(ClusterBuilder plan, Path directory) {
    this.directory = directory;
    this.temporary = plan.directory == null;
    this.users = new Users(directory);
    this.daemons = new Daemons(plan, directory, this::setup);
  }

  /**
   * The cluster that all tests of this JVM share; do not close it. It is strict where real clusters
   * often are: an ASCII locale and enforced memory limits. A second node has the label "fast", and
   * each has eight of the resources "example.com/widget" and "licence".
   */
  public static synchronized TestCluster shared() {
    if (shared == null) {
      shared =
          fromProperties()
              .env("LANG", "C")
              // "Enforced" means "by cgroups". Only without it does the NodeManager itself kill.
              .setting(YarnConfiguration.NM_MEMORY_RESOURCE_ENFORCED, "false")
              .resourceType("example.com/widget", 8)
              .resourceType("licence", 8)
              .setting(YarnConfiguration.YARN_ACL_ENABLE, "true")
              .setting(YarnConfiguration.YARN_ADMIN_ACL, Site.SUPERUSER)
              .setting("yarn.scheduler.capacity.root.acl_administer_queue", " ")
              .labelledNode("fast")
              .start();
    }
    return shared;
  }

  private static ClusterBuilder fromProperties() {
    ClusterBuilder builder = builder();
    if (Boolean.getBoolean("yarnapp.testkit.kerberos")) {
      builder.kerberos(Duration.ofSeconds(30));
    }
    Optional.ofNullable(System.getProperty("yarnapp.testkit.hadoop"))
        .map(Paths::get)
        .ifPresent(builder::hadoop);
    Optional.ofNullable(System.getProperty("yarnapp.testkit.jdk"))
        .map(Paths::get)
        .ifPresent(builder::jdk);
    return builder;
  }

  /** Describes a cluster for one test alone. */
  public static ClusterBuilder builder() {
    return new ClusterBuilder();
  }

  static TestCluster start(ClusterBuilder plan, Path directory) throws IOException {
    TestCluster cluster = new TestCluster(plan, directory);
    Runtime.getRuntime().addShutdownHook(cluster.shutdownHook);
    try {
      cluster.boot(plan);
      return cluster;
    } catch (IOException | YarnException | RuntimeException e) {
      cluster.close();
      throw new IOException(e.getMessage(), e);
    }
  }

  /**
   * The folder that holds the daemons' logs in {@code logs} and the containers' in {@code nodes}.
   */
  public Path directory() {
    return directory;
  }

  /** The site files: a value for {@code HADOOP_CONF_DIR}. */
  public Path confDir() {
    return directory.resolve("conf");
  }

  /** A new, modifiable map of the launcher settings that reach this cluster. */
  public Map<String, String> settings() {
    return settings(Users.OWNER);
  }

  /**
   * As {@link #settings()} for another user: with that user's keytab, or without Kerberos as a
   * proxy.
   */
  public Map<String, String> settings(String user) {
    try {
      Map<String, String> settings = users.settings(user);
      settings.put("yarnapp.conf.dir", confDir().toString());
      return settings;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The Kerberos configuration of a secure cluster: a value for {@code KRB5_CONFIG}. */
  public Optional<Path> krb5Conf() {
    return users.isSecure() ? Optional.of(Kdc.krb5Conf(directory)) : Optional.empty();
  }

  /** Puts a new ticket for a user of a secure cluster into a file, as {@code kinit} does. */
  public void writeTicketCache(String user, Path file) throws IOException {
    users.writeTicketCache(user, file);
  }

  /** Does some work as a user, who on a secure cluster is logged in. */
  public <T> T as(String user, PrivilegedExceptionAction<T> work) throws IOException {
    return users.as(user, work);
  }

  /** A new Hadoop configuration that reaches this cluster. */
  public Configuration configuration() {
    return SiteFiles.read(confDir());
  }

  /** HDFS, as the user who started the cluster. The cluster closes it. */
  public FileSystem fileSystem() {
    return hdfs;
  }

  /** A new client of HDFS that acts as another user. Close it. */
  public FileSystem fileSystem(String user) throws IOException {
    return users.hdfs(user, configuration());
  }

  /** A started client that reconnects quickly. The cluster closes it. */
  public YarnClient yarnClient() {
    return yarn;
  }

  /** Gives a user a home on HDFS. At first only the user who started the cluster has one. */
  public void createHome(String user) throws IOException {
    setup().createHome(user);
  }

  /** The controls that kill, pause and restart parts of this cluster. */
  public Faults faults() {
    return new Faults(daemons, configuration());
  }

  /** Kills the daemons and their containers. */
  @Override
  public void close() {
    org.apache.hadoop.io.IOUtils.cleanupWithLogger(null, yarn, hdfs);
    stop();
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
  }

  private void boot(ClusterBuilder plan) throws IOException, YarnException {
    Map<String, String> site = Site.settings(plan, directory);
    Map<String, String> servers = new TreeMap<>(site);
    servers.keySet().removeIf(name -> plan.serversOnly.stream().noneMatch(name::matches));
    site.keySet().removeAll(servers.keySet());
    SiteFiles.writeAll(confDir(), site);
    for (Path file : plan.confFiles) {
      Files.copy(
          file, confDir().resolve(file.toFile().getName()), StandardCopyOption.REPLACE_EXISTING);
    }
    if (plan.ticketLifetime != null) {
      users.secure(plan.ticketLifetime, configuration());
    }
    daemons.start(servers);
    Configuration conf = configuration();
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 250);
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 30_000);
    conf.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    setup().awaitHdfs(plan.nodes);
    setup().createSharedFolders();
    createHome(Users.OWNER);
    as(
        Users.OWNER,
        () -> {
          hdfs.setConf(conf);
          hdfs.initialize(FileSystem.getDefaultUri(conf), conf);
          yarn.init(conf);
          yarn.start();
          return hdfs;
        });
    ClusterSetup.awaitNodes(yarn, plan.nodes + (plan.label == null ? 0 : 1));
    if (plan.label != null) {
      Configuration node = new Configuration(conf);
      SiteFiles.add(node, Daemons.settingsFile(directory, Daemons.LABELLED_NODE));
      setup().label(node, yarn, plan.label);
    }
  }

  private ClusterSetup setup() {
    return new ClusterSetup(configuration(), users);
  }

  private void stop() {
    daemons.stop();
    users.close();
    if (temporary) {
      // Deletes the links to Hadoop's jars, never their targets.
      FileUtil.fullyDelete(directory.toFile());
    }
  }
}
