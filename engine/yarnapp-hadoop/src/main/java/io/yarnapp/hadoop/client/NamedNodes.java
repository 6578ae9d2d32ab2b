package io.yarnapp.hadoop.client;

import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Ticker;
import io.yarnapp.hadoop.yarn.ResourceManagerClient;
import java.io.IOException;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.yarn.api.records.NodeReport;

/**
 * Lets a small cluster start a burst of applications together. At each heartbeat the Capacity
 * Scheduler gives a node only one container that was asked for without naming that node ({@code
 * offswitch-per-heartbeat-limit}). Naming every node lifts that limit, and rules none out.
 */
final class NamedNodes {
  /** A larger cluster has heartbeats enough. */
  private static final int MAX_NODES = 16;

  private static final long BURST_MILLIS = 1000;
  private static final long KEPT_MILLIS = 60_000;

  private final ResourceManagerClient manager;
  private final Ticker ticker;
  private Set<String> names = Collections.emptySet();
  private long burstEnds = Long.MIN_VALUE;
  private long namesExpire = Long.MIN_VALUE;

  NamedNodes(ResourceManagerClient manager, Ticker ticker) {
    this.ticker = ticker;
    this.manager = manager;
  }

  /**
   * Returns the hosts and racks for the next submission to name: none unless it follows another
   * closely.
   */
  Set<String> next() {
    synchronized (this) {
      long now = ticker.elapsed();
      boolean inBurst = now < burstEnds;
      burstEnds = now + BURST_MILLIS;
      if (!inBurst || now < namesExpire) {
        return inBurst ? names : Collections.emptySet();
      }
    }
    Set<String> fresh = ask();
    synchronized (this) {
      names = fresh;
      namesExpire = ticker.elapsed() + KEPT_MILLIS;
    }
    return fresh;
  }

  private Set<String> ask() {
    Set<String> found = new TreeSet<>();
    try {
      if (manager.nodeCount() <= MAX_NODES) {
        for (NodeReport node : manager.runningNodes()) {
          Collections.addAll(found, node.getNodeId().getHost(), node.getRackName());
        }
      }
    } catch (IOException | Refusal e) {
      Log.recovered("The submission names no nodes", e);
    }
    return found;
  }
}
