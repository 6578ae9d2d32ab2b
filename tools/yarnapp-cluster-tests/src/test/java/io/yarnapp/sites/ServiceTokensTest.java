package io.yarnapp.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Run;
import io.yarnapp.RunState;
import io.yarnapp.harness.Shell;
import io.yarnapp.internal.Settings;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.process.TestProcess;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.security.token.delegation.DelegationTokenIdentifier;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Programs that have no keytab, against a real metastore, HiveServer2 and HBase under Kerberos. */
@Tag("services")
@Execution(ExecutionMode.CONCURRENT)
class ServiceTokensTest {
  /** Of both services' tokens. A run without a keytab gets two thirds of it. */
  private static final int LIFETIME_SECONDS = 120;

  private static final Duration PATIENCE = Duration.ofMinutes(4);
  private static final String JAVA =
      "$JAVA_HOME/bin/java -Xmx300m -XX:TieredStopAtLevel=1 -XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=48m -Djava.security.krb5.conf=$KRB5_CONFIG -cp ";
  private static final List<Server> SERVERS = new ArrayList<>();

  private static TestCluster cluster;
  private static Installation hive;
  private static Installation hbase;
  private static String hiveUrl;
  private static Launcher scheduler;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    cluster =
        TestCluster.builder()
            .kerberos(Duration.ofMinutes(30))
            .setting("hadoop.proxyuser.hadoop.hosts", "*")
            .setting("hadoop.proxyuser.hadoop.users", "*")
            .start();
    for (String user : List.of("ann", "bob", "hadoop")) {
      cluster.createHome(user);
    }
    try (FileSystem hdfs = cluster.fileSystem("hadoop")) {
      FileSystem.mkdirs(
          hdfs, new org.apache.hadoop.fs.Path("/warehouse"), new FsPermission("1777"));
    }
    String keytab = cluster.configuration().get("dfs.namenode.keytab.file");
    startHBase(keytab);
    startHive(keytab);
    scheduler = Launcher.open("native-am", settings());
  }

  private static Map<String, String> settings() {
    Map<String, String> settings = cluster.settings();
    settings.put("yarnapp.tokens.hive.classpath", hive.classPath());
    settings.put("yarnapp.tokens.hbase.classpath", hbase.classPath());
    return settings;
  }

  private static void startHive(String keytab) throws Exception {
    int metastore = Server.freePort();
    int server = Server.freePort();
    hiveUrl = "jdbc:hive2://localhost:" + server + "/default";
    Map<String, String> site = new HashMap<>();
    for (String prefix :
        List.of("hive.metastore.kerberos.", "hive.server2.authentication.kerberos.")) {
      site.put(prefix + "principal", Installation.PRINCIPAL);
    }
    site.put("hive.metastore.kerberos.keytab.file", keytab);
    site.put("hive.metastore.sasl.enabled", "true");
    site.put("hive.metastore.uris", "thrift://localhost:" + metastore);
    site.put("hive.metastore.thrift.bind.host", "localhost");
    site.put("hive.metastore.token.signature", "site-metastore");
    site.put("hive.metastore.warehouse.dir", "/warehouse");
    site.put("hive.metastore.schema.verification", "false");
    site.put("hive.metastore.connect.retries", "1");
    site.put("hive.metastore.event.db.notification.api.auth", "false");
    site.put(
        "metastore.task.threads.always",
        "org.apache.hadoop.hive.metastore.events.EventCleanerTask");
    site.put("metastore.housekeeping.leader.hostname", "nobody");
    site.put("metastore.housekeeping.leader.election", "host");
    site.put("datanucleus.schema.autoCreateAll", "true");
    site.put("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    site.put("hive.cluster.delegation.token.renew-interval", LIFETIME_SECONDS + "s");
    site.put("hive.server2.authentication", "KERBEROS");
    site.put("hive.server2.authentication.kerberos.keytab", keytab);
    site.put("hive.server2.thrift.bind.host", "localhost");
    site.put("hive.server2.thrift.port", "" + server);
    site.put("hive.server2.webui.port", "0");
    site.put("hive.server2.enable.doAs", "false");
    site.put("hive.server2.max.start.attempts", "1");
    site.put("hive.server2.logging.operation.enabled", "false");
    site.put("hive.server2.tez.initialize.default.sessions", "false");
    site.put("hive.server2.materializedviews.registry.impl", "DUMMY");
    site.put("hive.cli.tez.session.async", "false");
    site.put("hive.query.history.enabled", "false");
    site.put("hive.scheduled.queries.executor.enabled", "false");
    site.put("hive.notification.event.poll.interval", "0s");
    site.put("hive.execution.engine", "mr");
    site.put("hive.async.log.enabled", "false");
    hive = new Installation(cluster, "hive", site);
    SERVERS.add(
        hive.start(
            "org.apache.hadoop.hive.metastore.HiveMetaStore", metastore, "-p", "" + metastore));
    SERVERS.add(hive.start("org.apache.hive.service.server.HiveServer2", server));
    hive.compile("MetastoreUser", "HiveServerUser");
  }

  private static void startHBase(String keytab) throws Exception {
    int master = Server.freePort();
    Map<String, String> site = new HashMap<>();
    for (String server : List.of("hbase.master.", "hbase.regionserver.")) {
      site.put(server + "kerberos.principal", Installation.PRINCIPAL);
      site.put(server + "keytab.file", keytab);
      site.put(server + "ipc.address", "127.0.0.1");
      site.put(server + "info.port", "-1");
    }
    String access = "org.apache.hadoop.hbase.security.access.AccessController";
    site.put("hbase.master.hostname", "localhost");
    site.put("hbase.unsafe.regionserver.hostname", "localhost");
    site.put("hbase.master.port", "" + master);
    site.put("hbase.regionserver.port", "" + Server.freePort());
    site.put("hbase.localcluster.assign.random.ports", "false");
    site.put("hbase.zookeeper.quorum", "127.0.0.1");
    site.put("hbase.zookeeper.property.clientPort", "" + Server.freePort());
    site.put("hbase.rootdir", cluster.directory().resolve("hbase/data").toUri().toString());
    site.put("hbase.unsafe.stream.capability.enforce", "false");
    site.put("hbase.wal.provider", "filesystem");
    site.put("hbase.security.authentication", "kerberos");
    site.put("hbase.security.authorization", "true");
    // The scheduler's own user may do nothing.
    site.put("hbase.superuser", "ann,bob");
    site.put("hbase.coprocessor.master.classes", access);
    site.put(
        "hbase.coprocessor.region.classes",
        "org.apache.hadoop.hbase.security.token.TokenProvider," + access);
    site.put("hbase.auth.token.max.lifetime", LIFETIME_SECONDS + "000");
    site.put("hbase.auth.key.update.interval", LIFETIME_SECONDS + "000");
    site.put("hbase.client.retries.number", "3");
    hbase = new Installation(cluster, "hbase", site);
    SERVERS.add(hbase.start("org.apache.hadoop.hbase.master.HMaster", master, "start"));
    hbase.compile("HBaseUser");
  }

  @AfterAll
  static void stop() throws Exception {
    for (Server server : SERVERS) {
      server.close();
    }
    try (TestCluster started = cluster;
        Launcher opened = scheduler) {}
  }

  private static String onHive(String programAndArguments) {
    return JAVA
        + "\"$CLASSPATH:"
        + hive.classPath()
        + ":"
        + hive.home
        + "/classes\" "
        + programAndArguments;
  }

  private static String onHBase(String table) {
    return JAVA
        + "\""
        + hbase.classPath()
        + ":"
        + hbase.home
        + "/classes:$CLASSPATH\" HBaseUser "
        + table;
  }

  private static AppSpec.Builder script(String line) {
    return AppSpec.command("sh").args("-c", line);
  }

  private static String outputOf(Run run) throws Exception {
    assertThat(run.await(PATIENCE).state())
        .as(() -> run.status().outcome().orElseThrow() + run.stderr())
        .isEqualTo(RunState.SUCCEEDED);
    return run.stdout();
  }

  private static void assertDenied(Run run, String cause) throws Exception {
    assertThat(run.await(PATIENCE).state()).isEqualTo(RunState.FAILED);
    assertThat(run.stderr()).as(run.await().message()).contains(cause);
  }

  private static String ownerOf(String printedLocation) throws IOException {
    return cluster
        .fileSystem()
        .getFileStatus(new org.apache.hadoop.fs.Path(printedLocation.trim()))
        .getOwner();
  }

  @Test
  void aProgramCreatesATableAsItsOwnerOnlyWithTheToken() throws Exception {
    AppSpec.Builder spec = script(onHive("MetastoreUser of_ann"));

    assertDenied(scheduler.as("ann").launch(spec.build()), "GSS initiate failed");
    assertThat(ownerOf(outputOf(scheduler.as("ann").launch(spec.token("hive").build()))))
        .isEqualTo("ann");
  }

  @Test
  void aProgramQueriesAsItsOwnerOnlyWithTheTokenWhichEndsWithItsRun() throws Exception {
    String query = onHive("HiveServerUser " + hiveUrl);
    AppSpec.Builder spec = script("cp $HADOOP_TOKEN_FILE_LOCATION " + folder + "/kept; " + query);
    try (Launcher jobs = Launcher.open("mapreduce", settings())) {
      assertDenied(jobs.as("bob").launch(spec.build()), "SQLException");
      assertThat(outputOf(jobs.as("bob").launch(spec.token("hive").build()))).isEqualTo("bob\n");

      // Long before it would expire.
      Token<?> kept =
          Credentials.readTokenStorageFile(folder.resolve("kept").toFile(), cluster.configuration())
              .getToken(new Text("hive"));
      byte[] identifier = kept.getIdentifier();
      DelegationTokenIdentifier dates = new DelegationTokenIdentifier();
      dates.readFields(new DataInputStream(new ByteArrayInputStream(identifier)));
      Awaitility.await()
          .atMost(PATIENCE)
          .untilAsserted(() ->
              assertDenied(
                  scheduler.launch(
                      script("export HADOOP_TOKEN_FILE_LOCATION=" + folder + "/kept; " + query)
                          .build()),
                  "DIGEST-MD5"));
      assertThat(System.currentTimeMillis() - dates.getIssueDate())
          .isLessThan(LIFETIME_SECONDS * 1000L);
    }
  }

  @Test
  void instancesInAPoolWriteRowsAsTheirOwnerAndARunThatDoesNotAskGetsNoToken() throws Exception {
    AppSpec.Builder spec = script(onHBase("rows_$YARNAPP_INSTANCE")).pool("services");

    Run allowed =
        scheduler
            .as("ann")
            .launch(spec.build().toBuilder().token("hbase").instances(2).parallelism(1).build());
    assertThat(outputOf(allowed)).isEqualTo("[0] written\n[1] written\n");
    assertDenied(scheduler.as("ann").launch(spec.build()), "Found no valid authentication method");
    assertDenied(
        scheduler.launch(script(onHBase("of_scheduler")).token("hbase").build()),
        "AccessDeniedException");
  }

  @Test
  void aShippedKeytabReplacesBothTokensAndWithoutOneTheyBoundTheRun() throws Exception {
    Run bounded = scheduler.as("bob").launch(script("sleep 600").token("hbase").build());
    Map<String, String> ann = cluster.settings("ann");
    Shell shell =
        new Shell(
            folder,
            Map.of(
                "HADOOP_CONF_DIR",
                cluster.confDir().toString(),
                "KRB5_CONFIG",
                cluster.krb5Conf().orElseThrow().toString(),
                "HIVE_HOME",
                hive.home.toString(),
                "HBASE_HOME",
                hbase.home.toString()));

    // The node has Hive, and the run brings HBase.
    TestProcess lasting =
        shell.start(
            """
            yarnapp exec -q --backend native-am --principal "$1" --keytab "$2" --ship-keytab --token hive --token hbase \
              --env "HIVE_HOME=$HIVE_HOME" --jar "$HBASE_HOME/lib/*.jar" --file "$3" sh -c "$4"
            """,
            ann.get(Settings.PRINCIPAL),
            ann.get(Settings.KEYTAB),
            hbase.siteFile().toString(),
            "sleep "
                + LIFETIME_SECONDS
                + "; "
                + onHBase("late")
                + " && "
                + onHive("HiveServerUser " + hiveUrl));

    assertThat(bounded.await(PATIENCE).state()).isEqualTo(RunState.TIMED_OUT);
    assertThat(bounded.await().message()).contains("maximum lifetime");
    assertThat(lasting.finish().exits(0).out()).isEqualTo("written\nann\n");
  }

  @Test
  void aMissingClientOrServiceIsNamedAndARunThatAsksForNoneNeedsNone() throws Exception {
    Map<String, String> settings = cluster.settings();
    settings.put("yarnapp.tokens.hbase.classpath", hbase.home + "/conf");
    settings.put("yarnapp.tokens.hive.classpath", hive.classPath());
    settings.put(
        "yarnapp.tokens.hive.url",
        "jdbc:hive2://localhost:" + Server.freePort() + "/;principal=" + Installation.PRINCIPAL);
    try (Launcher lacking = Launcher.open("native-am", settings);
        Launcher bare = Launcher.open("native-am", cluster.settings())) {
      assertThatThrownBy(() -> lacking.launch(script("true").token("hbase").build()))
          .hasMessageContainingAll("client for HBase is missing", "HBASE_HOME", "Nothing started");
      for (AppSpec.Builder spec : List.of(script("true"), script("true").pool("lacking"))) {
        assertThatThrownBy(() -> lacking.launch(spec.token("hive").build()))
            .hasMessageContainingAll("HiveServer2 at jdbc:hive2://localhost", "Nothing started");
      }
      assertThatThrownBy(() -> bare.launch(script("true").token("hive").build()))
          .hasMessageContainingAll("no hive-site.xml was found", "HIVE_CONF_DIR");
      assertThat(outputOf(lacking.launch(script("echo ok").build()))).isEqualTo("ok\n");
    }
  }
}
