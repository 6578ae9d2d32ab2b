package io.yarnapp.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.recovery.FileSystemRMStateStore;
import org.apache.hadoop.yarn.server.resourcemanager.recovery.LeveldbRMStateStore;
import org.apache.hadoop.yarn.server.resourcemanager.recovery.ZKRMStateStore;

/** The settings of one cluster, with a free loopback address for everything that listens. */
final class Site {
  static final String RM = "yarn.resourcemanager.";
  static final String NM = "yarn.nodemanager.";
  static final String ZOOKEEPER_ADDRESS = "hadoop.zk.address";
  static final String NAME_SERVICE = "test";
  static final List<String> PAIR = Collections.unmodifiableList(Arrays.asList("rm1", "rm2"));

  /** The daemons' Hadoop user, and so the superuser of HDFS. */
  static final String SUPERUSER = "hadoop";

  /** Whom a container logs in as unless it acts for its submitter. This user owns nothing. */
  static final String NODE_USER = "yarn";

  private static final String QUEUES = "yarn.scheduler.capacity.root.";

  private final Map<String, String> settings = new TreeMap<>();
  private final ClusterBuilder plan;
  private final Path directory;

  private Site(ClusterBuilder plan, Path directory) {
    this.plan = plan;
    this.directory = directory;
  }

  static Map<String, String> settings(ClusterBuilder plan, Path directory) {
    Site site = new Site(plan, directory);
    site.hdfs();
    site.resourceManager();
    site.nodeManager();
    site.mapReduce();
    site.queues();
    if (plan.recovery != Recovery.OFF) {
      site.recovery();
    }
    if (!plan.defaultTimings) {
      site.shortTimings();
    }
    if (plan.ticketLifetime != null) {
      site.settings.putAll(SecureSite.settings(directory));
    }
    site.settings.putAll(plan.settings);
    return site.settings;
  }

  /** What sets one NodeManager apart from another. */
  static Map<String, String> node(Path folder) {
    Map<String, String> node = new TreeMap<>();
    for (String key :
        Arrays.asList("address", "localizer.address", "webapp.address", "webapp.https.address")) {
      node.put(NM + key, Ports.freeAddress());
    }
    node.put(NM + "local-dirs", folder.resolve("local").toString());
    node.put(NM + "log-dirs", folder.resolve("logs").toString());
    return node;
  }

  /** What sets a further DataNode apart from the first. */
  static Map<String, String> dataNode(Path folder) {
    Map<String, String> node = new TreeMap<>();
    for (String key : Arrays.asList("address", "http.address", "https.address", "ipc.address")) {
      node.put("dfs.datanode." + key, Ports.freeAddress());
    }
    node.put("dfs.datanode.data.dir", folder.toString());
    return node;
  }

  private void hdfs() {
    if (plan.twoNameNodes) {
      twoNameNodes();
    } else {
      set("fs.defaultFS", "hdfs://" + Ports.freeAddress());
      listen("dfs.namenode.http-address");
      listen("dfs.namenode.https-address");
    }
    set("hadoop.proxyuser." + Users.OWNER + ".hosts", "*");
    set("hadoop.proxyuser." + Users.OWNER + ".users", "*");
    set("hadoop.tmp.dir", directory.resolve("data"));
    set("hadoop.user.group.static.mapping.overrides", SUPERUSER + "=hadoop;" + NODE_USER + "=yarn");
    set("dfs.replication", 1);
    set("dfs.datanode.hostname", Ports.HOST);
    listen("dfs.datanode.address");
    listen("dfs.datanode.http.address");
    listen("dfs.datanode.https.address");
    listen("dfs.datanode.ipc.address");
  }

  private void twoNameNodes() {
    set("fs.defaultFS", "hdfs://" + NAME_SERVICE);
    set("dfs.nameservices", NAME_SERVICE);
    set("dfs.ha.namenodes." + NAME_SERVICE, Daemons.NAME_NODE + "," + Daemons.SECOND_NAME_NODE);
    set(
        "dfs.client.failover.proxy.provider." + NAME_SERVICE,
        org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider.class.getName());
    set("dfs.namenode.shared.edits.dir", directory.resolve("data/edits").toUri());
    for (String id : Arrays.asList(Daemons.NAME_NODE, Daemons.SECOND_NAME_NODE)) {
      listen("dfs.namenode.rpc-address." + NAME_SERVICE + "." + id);
      listen("dfs.namenode.http-address." + NAME_SERVICE + "." + id);
    }
  }

  private void resourceManager() {
    set(RM + "hostname", Ports.HOST);
    for (String id : plan.highAvailability ? PAIR : Collections.singletonList("")) {
      for (String service :
          Arrays.asList(
              "", "scheduler.", "resource-tracker.", "admin.", "webapp.", "webapp.https.")) {
        listen(RM + service + "address" + (id.isEmpty() ? "" : "." + id));
      }
    }
    if (plan.highAvailability) {
      set(RM + "ha.enabled", true);
      set(RM + "ha.rm-ids", String.join(",", PAIR));
      set(RM + "cluster-id", "test");
      PAIR.forEach(id -> set(RM + "hostname." + id, Ports.HOST));
    }
    set("yarn.cluster.max-application-priority", 10);
    set("yarn.node-attribute.fs-store.root-dir", directory.resolve("data/attributes").toUri());
    if (plan.label != null) {
      set("yarn.node-labels.enabled", true);
      set("yarn.node-labels.fs-store.root-dir", directory.resolve("data/labels").toUri());
    }
    // No such server runs. With an address of its own, a client cannot reach another cluster's.
    set("yarn.timeline-service.hostname", Ports.HOST);
    listen("yarn.timeline-service.address");
    listen("yarn.timeline-service.webapp.address");
  }

  private void nodeManager() {
    set(NM + "hostname", Ports.HOST);
    // Far more than the machine has: tests ask for memory that they do not use.
    set(NM + "resource.memory-mb", 128 * 1024);
    set(NM + "resource.cpu-vcores", 128);
    set(NM + "disk-health-checker.enable", false);
    set(NM + "disk-health-checker.max-disk-utilization-per-disk-percentage", 100);
    // One system user runs everything here. The inherited name stands for the node's own account.
    set(
        NM + "env-whitelist",
        new YarnConfiguration().get(NM + "env-whitelist") + ",HADOOP_USER_NAME,KRB5_CONFIG");
    set(NM + "aux-services", MapOnlyShuffle.NAME);
    set(NM + "aux-services." + MapOnlyShuffle.NAME + ".class", MapOnlyShuffle.class.getName());
  }

  private void mapReduce() {
    set("mapreduce.framework.name", "yarn");
    set(
        "mapreduce.application.classpath",
        directory.resolve("hadoop/share/hadoop/mapreduce") + "/*");
    if (jdkDropsSubjects()) {
      // Some threads of MapReduce's master would act as the node's user, and every plain job fail.
      set("yarn.app.mapreduce.am.env.HADOOP_USER_NAME", "{{USER}}");
    }
    listen("mapreduce.jobhistory.address");
    listen("mapreduce.jobhistory.admin.address");
    listen("mapreduce.jobhistory.webapp.address");
  }

  /** From Java 24 on, a thread does not inherit the user of the thread that starts it. */
  private boolean jdkDropsSubjects() {
    Properties release = new Properties();
    try (InputStream in = Files.newInputStream(plan.jdk.resolve("release"))) {
      release.load(in);
    } catch (IOException java8) {
      return false;
    }
    return Integer.parseInt(
            release.getProperty("JAVA_VERSION", "0").replaceFirst("^\"(\\d+).*", "$1"))
        >= 24;
  }

  private void queues() {
    set(QUEUES + "queues", "default,hive,narrow,single");
    set("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
    List<String> partitions = new ArrayList<>(Collections.singletonList(""));
    if (plan.label != null) {
      partitions.add("accessible-node-labels." + plan.label + ".");
    }
    for (String partition : partitions) {
      set(QUEUES + partition + "capacity", 100);
      for (String queue : Arrays.asList("default", "hive", "narrow", "single")) {
        set(QUEUES + queue + "." + partition + "capacity", 25);
        set(QUEUES + queue + ".user-limit-factor", 4);
      }
    }
    set(QUEUES + "narrow.maximum-capacity", 25);
    set(QUEUES + "narrow.maximum-am-resource-percent", 0.1);
    // A queue always admits its first ApplicationMaster, whatever its limit.
    set(QUEUES + "single.maximum-am-resource-percent", 0.001);
  }

  private void recovery() {
    set(RM + "recovery.enabled", true);
    set(RM + "work-preserving-recovery.enabled", plan.recovery == Recovery.WORK_PRESERVING);
    Path local = directory.resolve("data/rmstore");
    Class<?> store = FileSystemRMStateStore.class;
    if (plan.store == StateStore.ZOOKEEPER) {
      store = ZKRMStateStore.class;
      String address = Ports.freeAddress();
      set(ZOOKEEPER_ADDRESS, address);
      // Hadoop 3.5's ResourceManager reads only its own names.
      set(RM + "zk-address", address);
    } else if (plan.store == StateStore.LEVELDB) {
      store = LeveldbRMStateStore.class;
      set(RM + "leveldb-state-store.path", local);
    } else {
      set(
          RM + "fs.state-store.uri",
          plan.store == StateStore.HDFS ? "${fs.defaultFS}/rmstore" : local.toUri());
    }
    set(RM + "store.class", store.getName());
  }

  /** Only the daemons' own waits: those of clients and ApplicationMasters are under test. */
  private void shortTimings() {
    set("dfs.heartbeat.interval", "1s");
    set("dfs.namenode.safemode.extension", 0);
    set("hadoop.zk.timeout-ms", 5000);
    set(RM + "zk-timeout-ms", 5000);
    set(RM + "nodemanagers.heartbeat-interval-ms", 100);
    // A round every 5 ms, as by default, takes much of a small machine.
    set("yarn.scheduler.capacity.schedule-asynchronously.scheduling-interval-ms", 50);
    set(RM + "work-preserving-recovery.scheduling-wait-ms", 2000);
    set(NM + "resourcemanager.connect.retry-interval.ms", 250);
    set(NM + "container-monitor.interval-ms", 1000);
  }

  private void listen(String key) {
    set(key, Ports.freeAddress());
  }

  private void set(String key, Object value) {
    settings.put(key, value.toString());
  }
}
