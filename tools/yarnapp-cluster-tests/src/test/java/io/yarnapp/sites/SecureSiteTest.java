package io.yarnapp.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.yarnapp.AppSpec;
import io.yarnapp.Run;
import io.yarnapp.harness.FaultCluster;
import io.yarnapp.harness.FaultClusters;
import io.yarnapp.harness.Shell;
import io.yarnapp.internal.Settings;
import io.yarnapp.testkit.Recovery;
import io.yarnapp.testkit.StateStore;
import io.yarnapp.testkit.TestCluster;
import io.yarnapp.testkit.contract.programs.TokenUser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.server.federation.resolver.order.DestinationOrder;
import org.apache.hadoop.hdfs.server.federation.router.RouterClient;
import org.apache.hadoop.hdfs.server.federation.store.protocol.AddMountTableEntryRequest;
import org.apache.hadoop.hdfs.server.federation.store.records.MountTable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kerberos, HTTPS with a private authority, a KMS and a router. */
@Tag("sites")
class SecureSiteTest {
  @RegisterExtension static final FaultClusters CLUSTERS = new FaultClusters();

  private static final List<String> USERS = List.of("ann", "bob");
  private static final int KMS_PORT = Server.freePort();
  private static final int ROUTER_PORT = Server.freePort();
  private static final int ROUTER_ADMIN_PORT = Server.freePort();

  private static FaultCluster site;
  private static Server kms;
  private static Server router;

  @BeforeAll
  static void start(@TempDir java.nio.file.Path keys) throws Exception {
    PrivateAuthority authority = new PrivateAuthority(keys);
    site =
        CLUSTERS.start(
            TestCluster.builder()
                .kerberos(Duration.ofHours(1))
                .recovery(Recovery.WORK_PRESERVING, StateStore.ZOOKEEPER)
                .confFile(authority.sslClient)
                .confFile(authority.sslServer)
                .setting("dfs.http.policy", "HTTPS_ONLY")
                .setting("yarn.http.policy", "HTTPS_ONLY")
                .setting("dfs.data.transfer.protection", "authentication")
                .setting(
                    "hadoop.security.key.provider.path",
                    "kms://https@localhost:" + KMS_PORT + "/kms")
                .setting("hadoop.proxyuser.hadoop.hosts", "*")
                .setting("hadoop.proxyuser.hadoop.users", "*"));
    kms = HadoopServers.kms(site.cluster, KMS_PORT, USERS);
    router = HadoopServers.router(site.cluster, ROUTER_PORT, ROUTER_ADMIN_PORT);
    Configuration admin = site.cluster.configuration();
    authority.clientSettings.forEach(admin::set);
    for (String user : USERS) {
      site.cluster.createHome(user);
      encryptHome(user, admin);
    }
  }

  private static void encryptHome(String user, Configuration admin) throws IOException {
    site.cluster.as(
        "hadoop",
        () -> {
          try (KeyProvider keys = KeyProviderFactory.getProviders(admin).get(0);
              DistributedFileSystem hdfs = (DistributedFileSystem) FileSystem.newInstance(admin)) {
            keys.createKey(user, KeyProvider.options(admin));
            hdfs.createEncryptionZone(new Path("/user", user), user);
          }
          return user;
        });
  }

  @AfterAll
  static void stop() throws Exception {
    try (FaultCluster cluster = site;
        Server first = kms;
        Server second = router) {
      site.awaitQuiet();
    }
  }

  @Test
  void twoUsersOfOneJvmKeepRecordsInTheirOwnEncryptionZones() throws Exception {
    for (String user : USERS) {
      List<Run> runs =
          site.succeedEveryWay(
              site.cluster.settings(user),
              AppSpec.builder(TokenUser.class).args(site.trace(user).folder().toString(), "0"));

      for (Run run : runs) {
        assertThat(run.await().results())
            .containsEntry("owner", user)
            .hasEntrySatisfying("tokens", kinds -> assertThat(kinds).contains("kms-dt"));
      }
      try (FileSystem hdfs = site.cluster.fileSystem(user)) {
        assertThat(hdfs.globStatus(new Path(".yarnapp/runs/*/*/*/0*")))
            .isNotEmpty()
            .allMatch(FileStatus::isEncrypted);
      }
    }
  }

  @Test
  void aSchedulerReadsTheOutputOfTheUserWhomItActsFor() throws Exception {
    assertThat(
            site.succeedEveryWay(
                Map.of(Settings.PROXY_USER, "bob"), AppSpec.command("printenv").args("USER")))
        .map(Run::stdout)
        .containsOnly("bob\n");
  }

  @Test
  void aProgramReadsOverHttps() throws Exception {
    InputPrinter.prepare(site.cluster.fileSystem(), "/tmp/web");

    InputPrinter.assertReads(
        site,
        Map.of(),
        "swebhdfs://"
            + site.cluster.configuration().get("dfs.namenode.https-address")
            + "/tmp/web");
  }

  @Test
  void theDoctorReadsTheDaemonsPagesAndSeesTheZone(@TempDir java.nio.file.Path folder)
      throws Exception {
    site.cluster.writeTicketCache("ann", folder.resolve("tickets"));
    Shell shell =
        new Shell(
            folder,
            Map.of(
                "HADOOP_CONF_DIR", site.cluster.confDir().toString(),
                "KRB5_CONFIG", site.cluster.krb5Conf().orElseThrow().toString(),
                "KRB5CCNAME", "FILE:" + folder.resolve("tickets")));

    assertThat(shell.run("yarnapp doctor --backend native-am").exits(0).out())
        .contains(
            "in an encryption zone",
            "the cluster has Hadoop 3.",
            "leaves running programs undisturbed",
            "YARN enforces no memory limit");
  }

  /** Mounts a folder of the cluster's owner, and returns the setting for records below it. */
  private static Map<String, String> rootOnMount(
      String name, int destinations, DestinationOrder order) throws IOException {
    Map<String, String> places = new HashMap<>();
    for (String service : HadoopServers.NAME_SERVICES.subList(0, destinations)) {
      places.put(service, "/tmp/" + name + "-" + service);
      site.cluster.fileSystem().mkdirs(new Path(places.get(service)));
    }
    MountTable mount = MountTable.newInstance("/" + name, places);
    mount.setDestOrder(order);
    Configuration conf = site.cluster.configuration();
    conf.set(
        "dfs.federation.router.kerberos.principal", conf.get("dfs.namenode.kerberos.principal"));
    site.cluster.as(
        "hadoop",
        () -> {
          try (RouterClient admin =
              new RouterClient(
                  new InetSocketAddress(InetAddress.getLoopbackAddress(), ROUTER_ADMIN_PORT),
                  conf)) {
            return admin
                .getMountTableManager()
                .addMountTableEntry(AddMountTableEntryRequest.newInstance(mount));
          }
        });
    Path folder = new Path("hdfs://127.0.0.1:" + ROUTER_PORT + "/" + name);
    site.cluster
        .fileSystem()
        .mkdirs(new Path(places.get(HadoopServers.NAME_SERVICES.get(0)), "mark"));
    FaultCluster.await("the router to serve the mount")
        .ignoreExceptions()
        .until(() ->
            site.cluster.as(
                "hadoop", () -> folder.getFileSystem(conf).exists(new Path(folder, "mark"))));
    return Map.of(Settings.ROOT, folder + "/records");
  }

  @Test
  void aRouterMountWithOneDestinationKeepsRecordsAndKeys() throws Exception {
    Map<String, String> root = rootOnMount("single", 1, DestinationOrder.HASH_ALL);

    assertThat(site.succeedEveryWay(root, AppSpec.command("echo").args("routed")))
        .map(Run::stdout)
        .containsOnly("routed\n");
    assertThat(site.succeedEveryWay(root, AppSpec.command("true").key("once")))
        .map(Run::id)
        .hasSize(4)
        .satisfies(ids -> assertThat(Set.copyOf(ids)).hasSize(1));
  }

  @ParameterizedTest
  @EnumSource(names = {"HASH_ALL", "RANDOM", "SPACE"})
  void aRouterMountWithSeveralDestinationsIsRefused(DestinationOrder order) throws Exception {
    Map<String, String> root = rootOnMount(order.name(), 2, order);

    for (String backend : FaultCluster.BACKENDS) {
      assertThatThrownBy(() -> site.launcher(backend, root).launch(AppSpec.command("true").build()))
          .hasMessageContainingAll(
              "router mount with 2 destinations", Settings.ROOT, "Nothing started");
    }
  }
}
