package io.yarnapp.core.pool;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** What a master and its helpers all work with. */
final class MasterParts {
  final Store store;
  final String application;
  final PoolFolder folder;
  final PoolHost host;
  final Hints hints;
  final Wakeups wakeups;
  final Ticker ticker;
  final Crew crew;

  /** The offers that workers have, lost ones too. */
  final Set<String> assigned = new HashSet<>();

  /** The containers that are gone and still have an offer. */
  final Set<String> lost = new HashSet<>();

  MasterParts(
      Store store,
      String application,
      PoolFolder folder,
      PoolHost host,
      Hints hints,
      Wakeups wakeups,
      Ticker ticker) {
    this.store = store;
    this.application = application;
    this.folder = folder;
    this.host = host;
    this.hints = hints;
    this.wakeups = wakeups;
    this.ticker = ticker;
    crew = new Crew(host, folder.queue, hints, ticker);
  }

  /** Returns false if the offer has been withdrawn. */
  boolean assign(String offer, Crew.Worker worker) throws IOException {
    boolean given = crew.assign(offer, worker);
    if (given) {
      assigned.add(offer);
    }
    return given;
  }
}
