package io.yarnapp.hadoop.yarn;

import io.yarnapp.hadoop.startup.Shortcut;
import io.yarnapp.internal.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * The ResourceManagers' web addresses. Of a pair a site often gives only the hosts, which parts of
 * Hadoop cannot do with.
 */
public final class ResourceManagerWeb {
  private ResourceManagerWeb() {}

  /**
   * Returns each one's setting with its host and port, which is the usual port if the site names
   * none.
   */
  public static Map<String, String> addresses(Configuration conf) {
    boolean https = YarnConfiguration.useHttps(conf);
    String setting =
        https ? YarnConfiguration.RM_WEBAPP_HTTPS_ADDRESS : YarnConfiguration.RM_WEBAPP_ADDRESS;
    int port =
        https
            ? YarnConfiguration.DEFAULT_RM_WEBAPP_HTTPS_PORT
            : YarnConfiguration.DEFAULT_RM_WEBAPP_PORT;
    Map<String, String> addresses = new LinkedHashMap<>();
    if (!HAUtil.isHAEnabled(conf)) {
      String address = conf.getTrimmed(setting, "");
      addresses.put(
          setting,
          address.isEmpty() || address.startsWith("0.0.0.0:")
              ? host(conf, "") + ":" + conf.getSocketAddr(setting, "0.0.0.0", port).getPort()
              : address);
    }
    for (String id : conf.getTrimmedStringCollection(YarnConfiguration.RM_HA_IDS)) {
      addresses.put(
          setting + "." + id,
          conf.getTrimmed(setting + "." + id, host(conf, "." + id) + ":" + port));
    }
    return addresses;
  }

  /**
   * Returns the host of one of them, through which hints are routed; nothing if the settings switch
   * those off.
   */
  public static Optional<String> hintRoute(Configuration conf) {
    return Shortcut.parse(conf.get(Settings.SHORTCUTS_OFF, "")).contains(Shortcut.HINTS)
        ? Optional.empty()
        : Optional.of(
            host(
                conf,
                conf.getTrimmedStringCollection(YarnConfiguration.RM_HA_IDS).stream()
                    .findFirst()
                    .map(id -> "." + id)
                    .orElse("")));
  }

  private static String host(Configuration conf, String suffix) {
    String address = conf.getTrimmed(YarnConfiguration.RM_ADDRESS + suffix, "");
    return address.isEmpty()
        ? conf.getTrimmed(YarnConfiguration.RM_HOSTNAME + suffix, "")
        : address.replaceFirst(":\\d+$", "");
  }
}
