package io.yarnapp.nativeam;

import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Notices a container that has gone without a word. A ResourceManager that restarts learns of
 * containers only from the nodes that come back, so it never reports those of a node that has died.
 */
final class Vigil {
  private final Journal journal;
  private final NMClient nodes;
  final Container container;
  private long heartbeat = -1;
  private long checkedAt = Ticker.SYSTEM.elapsed();

  Vigil(Journal journal, NMClient nodes, Container container) {
    this.journal = journal;
    this.nodes = nodes;
    this.container = container;
  }

  /**
   * Returns the reason if the supervisor has long been silent and its node does not have it either.
   */
  Optional<String> loss() throws IOException {
    if (Ticker.SYSTEM.elapsed() - checkedAt < 2 * journal.known().silence) {
      return Optional.empty();
    }
    Optional<Claim> open = journal.read().openClaim();
    long before = heartbeat;
    heartbeat = open.isPresent() ? journal.files(open.get()).heartbeat() : 0;
    checkedAt = Ticker.SYSTEM.elapsed();
    try {
      return heartbeat != before
              || nodes.getContainerStatus(container.getId(), container.getNodeId()).getState()
                  != ContainerState.COMPLETE
          ? Optional.empty()
          : Optional.of("it has ended, and the ResourceManager has not said why");
    } catch (IOException | YarnException e) {
      return Optional.of(
          "it is silent, and its node "
              + container.getNodeId()
              + " does not vouch for it: "
              + Texts.cause(e));
    }
  }
}
