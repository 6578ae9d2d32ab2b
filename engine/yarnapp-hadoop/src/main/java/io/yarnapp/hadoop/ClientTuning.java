package io.yarnapp.hadoop;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Hadoop settings for yarnapp's own clients. The program's configuration never has them. */
public final class ClientTuning {
  private ClientTuning() {}

  /** Returns the settings for a client that writes small files, and waits for YARN without end. */
  public static Map<String, String> patient() {
    Map<String, String> values = new LinkedHashMap<>();
    // Closing a file waits 400 ms if the NameNode has not heard of its block yet. The wait doubles
    // each time, so fourteen from 1 ms are as patient as the default five.
    values.put("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "1");
    values.put("dfs.client.block.write.locateFollowingBlock.retries", "14");
    // With a node down and none to replace it, a flushed file could otherwise not be written at
    // all.
    values.put("dfs.client.block.write.replace-datanode-on-failure.best-effort", "true");
    values.put(YarnConfiguration.TIMELINE_SERVICE_ENABLED, "false");
    values.put(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, "-1");
    values.put(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, "500");
    values.put(YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS, "-1");
    values.put(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_BASE_MS, "100");
    values.put(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_MAX_MS, "700");
    return values;
  }

  /** Returns a copy with {@link #patient} settings. */
  public static Configuration patient(Configuration conf) {
    Configuration tuned = new Configuration(conf);
    patient().forEach(tuned::set);
    // Hadoop's shutdown hook would close the file system under the supervisor's last write.
    tuned.setBoolean("fs.automatic.close", false);
    if (!ClusterConf.isSecure(conf)) {
      // Another launcher may have put this JVM into Kerberos mode.
      tuned.setBoolean("ipc.client.fallback-to-simple-auth-allowed", true);
    }
    return tuned;
  }

  /** Returns a copy whose calls fail at once in an outage. The engine does the waiting. */
  public static Configuration impatient(Configuration conf) {
    Configuration tuned = patient(conf);
    tuned.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 1);
    tuned.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 1);
    tuned.setInt(
        YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS,
        conf.getStringCollection(YarnConfiguration.RM_HA_IDS).size());
    tuned.setInt(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_BASE_MS, 10);
    tuned.setInt("ipc.client.connect.max.retries", 0);
    tuned.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
    tuned.setInt("ipc.client.rpc-timeout.ms", 20_000);
    return tuned;
  }
}
