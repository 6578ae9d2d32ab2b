package io.yarnapp.hadoop.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.hadoop.client.ClusterSession;
import io.yarnapp.hadoop.yarn.ResourceManagerWeb;
import java.io.IOException;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * What a ResourceManager says of itself on its web port. A client's own files may be out of date.
 */
final class ResourceManagerFacts {
  private static final Pattern VERSION = Pattern.compile("<hadoopVersion>([^<]{1,100})<");

  private final WebPages pages;
  private final Collection<String> addresses;

  ResourceManagerFacts(ClusterSession session) {
    pages = new WebPages(session);
    addresses = ResourceManagerWeb.addresses(session.conf).values();
  }

  Finding versions() throws IOException {
    Matcher version =
        VERSION.matcher(new String(pages.get(addresses, "/ws/v1/cluster/info"), UTF_8));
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
    return restart(pages.settings(addresses));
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
}
