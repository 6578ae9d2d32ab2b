package io.yarnapp.sites;

import io.yarnapp.testkit.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.kms.server.KMSWebServer;
import org.apache.hadoop.hdfs.server.federation.resolver.MultipleDestinationMountTableResolver;
import org.apache.hadoop.hdfs.server.federation.router.DFSRouter;
import org.apache.hadoop.hdfs.server.federation.store.driver.impl.StateStoreFileImpl;

/** Hadoop's own KMS and router, beside a secure cluster. */
final class HadoopServers {
  static final List<String> NAME_SERVICES = List.of("one", "two");

  private HadoopServers() {}

  /** Only the user whom a key is named after may decrypt with it. */
  static Server kms(TestCluster cluster, int port, List<String> users) throws Exception {
    Path folder = Files.createDirectory(cluster.directory().resolve("kms"));
    Server.writeSettings(
        folder.resolve("kms-site.xml"),
        Map.of(
            "hadoop.kms.http.host",
            "127.0.0.1",
            "hadoop.kms.http.port",
            "" + port,
            "hadoop.kms.ssl.enabled",
            "true",
            "hadoop.kms.key.provider.uri",
            "jceks://file@" + folder.resolve("keys.jceks"),
            "hadoop.kms.authentication.type",
            "kerberos",
            "hadoop.kms.authentication.kerberos.principal",
            "*",
            "hadoop.kms.authentication.kerberos.keytab",
            cluster.configuration().get("dfs.namenode.keytab.file"),
            "hadoop.kms.proxyuser." + System.getProperty("user.name") + ".users",
            "*",
            "hadoop.kms.proxyuser." + System.getProperty("user.name") + ".hosts",
            "*"));
    Files.copy(cluster.confDir().resolve("core-site.xml"), folder.resolve("core-site.xml"));
    Map<String, String> acls = new HashMap<>();
    List.of("MANAGEMENT", "GENERATE_EEK", "READ")
        .forEach(right -> acls.put("whitelist.key.acl." + right, "hadoop"));
    users.forEach(user -> acls.put("key.acl." + user + ".DECRYPT_EEK", user));
    Server.writeSettings(folder.resolve("kms-acls.xml"), acls);
    return new Server(
        Server.ofHadoop(KMSWebServer.class, folder, cluster, "-Dkms.config.dir=" + folder),
        folder,
        port);
  }

  /**
   * Both of its name services are the cluster's one NameNode, so a mount's destinations must have
   * different paths.
   */
  static Server router(TestCluster cluster, int port, int adminPort) throws Exception {
    Path folder = Files.createDirectory(cluster.directory().resolve("router"));
    Configuration conf = cluster.configuration();
    Map<String, String> own = new HashMap<>();
    own.put("rpc-address", "127.0.0.1:" + port);
    own.put("admin-address", "127.0.0.1:" + adminPort);
    own.put("http.enable", "false");
    own.put("keytab.file", conf.get("dfs.namenode.keytab.file"));
    own.put("kerberos.principal", conf.get("dfs.namenode.kerberos.principal"));
    own.put("store.driver.class", StateStoreFileImpl.class.getName());
    own.put("store.driver.file.directory", folder.resolve("store").toString());
    own.put("file.resolver.client.class", MultipleDestinationMountTableResolver.class.getName());
    own.put("monitor.namenode", String.join(",", NAME_SERVICES));
    own.put("monitor.localnamenode.enable", "false");
    own.put("default.nameserviceId", NAME_SERVICES.get(0));
    own.put("safemode.enable", "false");
    own.put("cache.ttl", "1s");
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "dfs.nameservices", String.join(",", NAME_SERVICES),
                "zk-dt-secret-manager.zkConnectionString", conf.get("hadoop.zk.address"),
                "zk-dt-secret-manager.zkAuthType", "none"));
    own.forEach((name, value) -> settings.put("dfs.federation.router." + name, value));
    for (String service : NAME_SERVICES) {
      settings.put(
          "dfs.namenode.rpc-address." + service, cluster.fileSystem().getUri().getAuthority());
      settings.put("dfs.namenode.https-address." + service, conf.get("dfs.namenode.https-address"));
    }
    Server.writeSettings(folder.resolve("hdfs-rbf-site.xml"), settings);
    return new Server(Server.ofHadoop(DFSRouter.class, folder, cluster), folder, adminPort);
  }
}
