package io.yarnapp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.LocalFiles;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the daemons and this JVM count of a launcher's load. */
final class Counters {
  /** The daemons publish their counts at most every 10 s. */
  static final long WINDOW_MILLIS = 12_000;

  /** Each call is published a second time as "Overall". Nodes' heartbeats are not ours. */
  private static final Pattern COUNT =
      Pattern.compile("\"(?!Overall|SendHeartbeat|NodeHeartbeat)\\w+NumOps\" : (\\d+)");

  private Counters() {}

  static long nameNodeCalls(BenchCluster bench) throws IOException {
    return calls(bench.cluster.configuration().get("dfs.namenode.http-address"));
  }

  static long resourceManagerCalls(BenchCluster bench) throws IOException {
    return calls(bench.cluster.configuration().get("yarn.resourcemanager.webapp.address"));
  }

  static long ownThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().matches("yarnapp-(?!cluster).*"))
        .count();
  }

  private static long calls(String address) throws IOException {
    URL metrics =
        URI.create("http://" + address + "/jmx?qry=Hadoop:service=*,name=RpcDetailedActivity*")
            .toURL();
    Matcher count = COUNT.matcher(new String(LocalFiles.drain(metrics.openStream()), UTF_8));
    long calls = 0;
    while (count.find()) {
      calls += Long.parseLong(count.group(1));
    }
    return calls;
  }
}
