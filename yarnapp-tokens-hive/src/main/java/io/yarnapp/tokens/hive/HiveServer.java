package io.yarnapp.tokens.hive;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import io.yarnapp.hadoop.security.ServiceClient;
import io.yarnapp.internal.Settings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/** The site's HiveServer2. As in the metastore, the ticket's holder names the owner. */
final class HiveServer {
  private static final String PREFIX = "hive.server2.";

  private final ServiceClient client;
  private final UserGroupInformation login;
  private final Optional<String> url;

  HiveServer(ServiceClient client, UserGroupInformation login) {
    this.client = client;
    this.login = login;
    url = urlIn(client.conf());
  }

  /**
   * Returns the address that yarnapp's setting names, else the one that follows from the server's
   * own settings.
   */
  static Optional<String> urlIn(Configuration conf) {
    String named = conf.getTrimmed(Settings.OF_TOKENS + "hive.url", "");
    if (!named.isEmpty()) {
      return Optional.of(named).filter(url -> !url.equals("none"));
    } else if (!conf.getTrimmed(PREFIX + "authentication", "")
        .toUpperCase(Locale.ROOT)
        .contains("KERBEROS")) {
      return Optional.empty();
    } else if (conf.getBoolean(PREFIX + "support.dynamic.service.discovery", false)) {
      // The driver learns the rest from ZooKeeper.
      String port = ":" + conf.getTrimmed("hive.zookeeper.client.port", "2181");
      return Optional.of(
          "jdbc:hive2://"
              + conf.getTrimmedStringCollection("hive.zookeeper.quorum").stream()
                  .map(host -> host.contains(":") ? host : host + port)
                  .collect(joining(","))
              + "/;serviceDiscoveryMode=zooKeeper;zooKeeperNamespace="
              + conf.getTrimmed(PREFIX + "zookeeper.namespace", "hiveserver2"));
    }
    String host = conf.getTrimmed(PREFIX + "thrift.bind.host", "");
    if (host.isEmpty() || host.equals("0.0.0.0")) {
      return Optional.empty();
    }
    boolean http = conf.getTrimmed(PREFIX + "transport.mode", "").equalsIgnoreCase("http");
    return Optional.of(
        "jdbc:hive2://"
            + host
            + ":"
            + (http
                ? conf.getTrimmed(PREFIX + "thrift.http.port", "10001")
                : conf.getTrimmed(PREFIX + "thrift.port", "10000"))
            + "/;principal="
            + conf.getTrimmed(PREFIX + "authentication.kerberos.principal", "")
            + (http
                ? ";transportMode=http;httpPath="
                    + conf.getTrimmed(PREFIX + "thrift.http.path", "cliservice")
                : "")
            + (conf.getBoolean(PREFIX + "use.SSL", false) ? ";ssl=true" : ""));
  }

  boolean isSecured() {
    return url.isPresent();
  }

  /** The server tells nobody when a token expires, so that goes by the site's settings. */
  HiveToken issue(String owner) throws IOException {
    HiveToken issued =
        new HiveToken(
            call(connection ->
                (String)
                    connection
                        .getClass()
                        .getMethod("getDelegationToken", String.class, String.class)
                        .invoke(connection, owner, login.getShortUserName())));
    return issued.expiringBy(issued.issued() + renewInterval(client.conf()));
  }

  /** As {@code MetastoreConf} reads it, whose unit for a bare number is days. */
  static long renewInterval(Configuration conf) {
    String name = "cluster.delegation.token.renew-interval";
    return conf.getTimeDuration(
        (conf.get("metastore." + name) != null ? "metastore." : "hive.") + name,
        1,
        java.util.concurrent.TimeUnit.DAYS,
        MILLISECONDS);
  }

  void cancel(String encoded) throws IOException {
    call(connection ->
        connection
            .getClass()
            .getMethod("cancelDelegationToken", String.class)
            .invoke(connection, encoded));
  }

  private <T> T call(Call<T> call) throws IOException {
    // The address may end in the password of a trust store.
    return client.call(
        login,
        "HiveServer2 at " + url.get().replaceFirst("[;?#].*", ""),
        () -> {
          Driver driver =
              (Driver)
                  client.type("org.apache.hive.jdbc.HiveDriver").getConstructor().newInstance();
          try (Connection connection = driver.connect(url.get(), new Properties())) {
            return call.on(
                requireNonNull(connection, "the address does not start with jdbc:hive2://"));
          }
        });
  }

  private interface Call<T> {
    T on(Connection connection) throws ReflectiveOperationException;
  }
}
