package io.yarnapp.hadoop.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Texts;
import io.yarnapp.hadoop.ClusterConf;
import io.yarnapp.hadoop.HadoopUsers;
import io.yarnapp.hadoop.client.ClusterSession;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.util.Collections;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.web.URLConnectionFactory;
import org.apache.hadoop.security.authentication.client.AuthenticationException;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.webapp.util.WebAppUtils;

/**
 * What a ResourceManager says of itself on its web port. A client's own files may be out of date.
 */
final class ResourceManagerFacts {
  private static final Pattern VERSION = Pattern.compile("<hadoopVersion>([^<]{1,100})<");

  private final ClusterSession session;

  ResourceManagerFacts(ClusterSession session) {
    this.session = session;
  }

  Finding versions() throws IOException {
    Matcher version = VERSION.matcher(new String(get("/ws/v1/cluster/info"), UTF_8));
    String cluster = version.find() ? version.group(1) : "unknown";
    String detail =
        String.format(
            "the cluster has Hadoop %s; this client has %s on Java %s",
            cluster, VersionInfo.getVersion(), System.getProperty("java.version"));
    return cluster.matches("3\\.[345]\\..*")
        ? Finding.ok("versions", detail)
        : new Finding(
            "versions",
            Finding.Level.ADVICE,
            detail,
            "yarnapp is tested on Hadoop 3.3 to 3.5; go by the probe runs");
  }

  Finding restart() throws IOException {
    Configuration own = new Configuration(false);
    own.addResource(new ByteArrayInputStream(get("/conf")), true);
    return restart(own);
  }

  static Finding restart(Configuration manager) {
    String lost = "A running program is killed and its run is LOST, unless its spec has restarts";
    if (!manager.getBoolean(YarnConfiguration.RECOVERY_ENABLED, false)) {
      return new Finding(
          "restart",
          Finding.Level.ADVICE,
          "a restarted ResourceManager forgets its applications. "
              + lost
              + " and a client is waiting",
          "Set " + YarnConfiguration.RECOVERY_ENABLED + " on the ResourceManager");
    }
    if (!manager.getBoolean(YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_ENABLED, true)) {
      return new Finding(
          "restart",
          Finding.Level.ADVICE,
          "a restarted ResourceManager does not preserve work. " + lost,
          "Set "
              + YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_ENABLED
              + " on all of YARN's daemons");
    }
    String store = manager.getTrimmed(YarnConfiguration.RM_STORE, "").replaceFirst(".*\\.", "");
    boolean paired = HAUtil.isHAEnabled(manager);
    String detail =
        "a ResourceManager restart"
            + (paired ? " or fail-over" : "")
            + " leaves running programs undisturbed ("
            + store
            + ")";
    return paired && !store.equals("ZKRMStateStore")
        ? new Finding(
            "restart",
            Finding.Level.ADVICE,
            detail,
            "Use ZKRMStateStore, the only store that fences a second active ResourceManager")
        : Finding.ok("restart", detail);
  }

  private byte[] get(String page) throws IOException {
    IOException failure = new IOException("The configuration names no ResourceManager");
    for (String id :
        HAUtil.isHAEnabled(session.conf)
            ? HAUtil.getRMHAIds(session.conf)
            : Collections.singleton("")) {
      YarnConfiguration one = new YarnConfiguration(session.conf);
      one.set(YarnConfiguration.RM_HA_ID, id);
      URL url = URI.create(WebAppUtils.getResolvedRemoteRMWebAppURLWithScheme(one) + page).toURL();
      try {
        return HadoopUsers.as(session.user, () -> read(url));
      } catch (IOException | UndeclaredThrowableException e) {
        failure =
            new IOException(
                "Cannot read " + url + ": " + Texts.cause(e.getCause() != null ? e.getCause() : e),
                e);
      }
    }
    throw failure;
  }

  private byte[] read(URL url) throws IOException, AuthenticationException {
    URLConnectionFactory connections =
        URLConnectionFactory.newDefaultURLConnectionFactory(3000, 3000, session.conf);
    try {
      URLConnection connection =
          connections.openConnection(url, ClusterConf.isSecure(session.conf));
      connection.setRequestProperty("Accept", "application/xml");
      return LocalFiles.drain(connection.getInputStream());
    } finally {
      connections.destroy();
    }
  }
}
