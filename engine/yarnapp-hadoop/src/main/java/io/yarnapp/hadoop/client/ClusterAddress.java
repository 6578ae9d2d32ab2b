package io.yarnapp.hadoop.client;

import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/**
 * The settings that say which YARN cluster a client calls. A run's record keeps them, because
 * clusters can share a file system, and with it their users' records.
 */
final class ClusterAddress {
  private static final String NAMES =
      "^yarn\\.(resourcemanager\\.((address|hostname)(\\..+)?|ha\\.(enabled|rm-ids)|cluster-id|principal)"
          + "|federation\\.enabled|client\\.failover-proxy-provider)$";

  private ClusterAddress() {}

  static Map<String, String> of(Configuration conf) {
    Map<String, String> address = new TreeMap<>(conf.getValByRegex(NAMES));
    address.replaceAll((name, value) -> value.trim());
    return address;
  }

  /** Returns a copy of the configuration that calls another cluster. */
  static Configuration applyTo(Configuration conf, Map<String, String> address) {
    Configuration copy = new Configuration(conf);
    of(conf).keySet().forEach(copy::unset);
    address.forEach(copy::set);
    return copy;
  }
}
