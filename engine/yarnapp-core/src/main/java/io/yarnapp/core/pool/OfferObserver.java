package io.yarnapp.core.pool;

import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out where runs stand in their pools. All of a pool's runs share one look at its folder. */
final class OfferObserver {
  private static final long FRESH_MILLIS = 500;

  private final PoolParts parts;
  private final Map<String, Look> looks = new HashMap<>();

  OfferObserver(PoolParts parts) {
    this.parts = parts;
  }

  DispatchReport observe(JournalReader journal, DispatchReport ofPool) throws IOException {
    RunRecord run = ofPool.gone() ? journal.read() : journal.known();
    String application = run.submission().application;
    if (ofPool.alive()) {
      parts.sawAlive(application);
    }
    if (!JournalRules.awaits(run, application)
        || ofPool.phase == DispatchReport.Phase.UNREACHABLE) {
      return ofPool;
    }
    if (ofPool.phase == DispatchReport.Phase.KILLED
        || ofPool.phase == DispatchReport.Phase.CANNOT_START) {
      // That may have been long before this run was launched, so it gets another pool.
      return new DispatchReport(DispatchReport.Phase.ENDED, ofPool.detail);
    }
    Look look = look(application, FRESH_MILLIS);
    if (ofPool.gone()) {
      return parts.judge(look.folder, look.state, ofPool);
    }
    if (!look.has(run)) {
      if (!JournalRules.awaits(journal.read(), application)) {
        return ofPool;
      }
      look = look(application, 0);
    }
    return look.has(run)
        ? new DispatchReport(
            DispatchReport.Phase.LIVE, look.reasonForWait(run, ofPool), ofPool.trackingUrl)
        : new DispatchReport(
            look.state.open ? DispatchReport.Phase.UNKNOWN : DispatchReport.Phase.RETIRED,
            "its pool has no offer of it");
  }

  private synchronized Look look(String application, long maxAge) throws IOException {
    long now = parts.ticker.elapsed();
    looks.values().removeIf(look -> now - look.time >= FRESH_MILLIS);
    Look look = looks.get(application);
    if (look == null || now - look.time >= maxAge) {
      look = new Look(new PoolFolder(parts.store, application), now);
      looks.put(application, look);
    }
    return look;
  }

  private static final class Look {
    final PoolFolder folder;
    final long time;
    final PoolState state;

    private final Map<String, Integer> places = new HashMap<>();
    private final Set<String> assigned;
    private final int workers;

    /** Lists in the direction in which offers move. */
    Look(PoolFolder folder, long time) throws IOException {
      this.folder = folder;
      this.time = time;
      folder
          .queue
          .waiting()
          .forEach(offer -> places.putIfAbsent(RunIds.runIn(offer), places.size()));
      Roster roster = folder.queue.roster();
      assigned = roster.offers().stream().map(RunIds::runIn).collect(Collectors.toSet());
      workers = roster.hints.size();
      state = folder.state();
    }

    boolean has(RunRecord run) {
      return places.containsKey(run.id()) || assigned.contains(run.id());
    }

    String reasonForWait(RunRecord run, DispatchReport ofPool) {
      String pool = "the pool \"" + run.spec().pool().orElse("") + "\"";
      Integer ahead = places.get(run.id());
      if (ahead == null || assigned.contains(run.id())) {
        return "A worker of " + pool + " is getting ready for it";
      }
      String shortfall = state.shortfall(workers, places.size() + assigned.size(), ofPool.detail);
      return "Waiting in "
          + pool
          + " with "
          + (ahead == 1 ? "1 run" : ahead + " runs")
          + " ahead"
          + (shortfall.isEmpty() ? "" : ". " + shortfall);
    }
  }
}
