package io.yarnapp.core.pool;

import io.yarnapp.PoolSpec;
import io.yarnapp.PoolStatus;
import io.yarnapp.core.Log;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.entry.UnreadableRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Starts, lists and stops pools on request. */
public final class PoolAdmin {
  private final PoolParts parts;

  PoolAdmin(PoolParts parts) {
    this.parts = parts;
  }

  public void start(PoolSpec spec) throws IOException, InterruptedException {

    KnownPool pool = new PoolStarter(parts).ensure(spec);
    pool.hint();
    DispatchReport report = parts.dispatcher.report(pool.definition.id());
    if (report.gone()) {
      throw new IOException("the cluster does not have its application: " + report.detail);
    }
  }

  public List<PoolStatus> list() throws IOException {
    List<PoolStatus> pools = new ArrayList<>();
    for (KnownPool pool : all()) {
      DispatchReport report = reportOn(pool);
      if (!report.gone()) {
        pools.add(
            new PoolView(
                pool,
                report,
                report.alive()
                    ? Optional.of(
                        parts
                            .dispatcher
                            .of(pool.definition)
                            .pools()
                            .get()
                            .memoryOf(pool.definition.id()))
                    : Optional.empty()));
      }
    }
    pools.sort(Comparator.comparing(PoolStatus::name));
    return pools;
  }

  /** Returns whether a live pool has the name. */
  public boolean stop(String name) throws IOException {
    boolean found = false;
    for (KnownPool pool : all()) {
      if (pool.definition.name().equals(name)) {
        DispatchReport report = reportOn(pool);
        pool.stop();
        found |= !report.gone();
        if (report.gone()) {
          pool.folder.remove();
        } else if (report.alive()
            && pool.refresh().master == 0
            && pool.folder.queue.waiting().isEmpty()) {
          // It would wait in its queue only to end.
          parts.dispatcher.of(pool.definition).kill(pool.definition.id());
          pool.folder.remove();
        }
      }
    }
    return found;
  }

  private DispatchReport reportOn(KnownPool pool) throws IOException {
    DispatchReport report =
        DispatchReport.ask(
            () -> parts.dispatcher.of(pool.definition).report(pool.definition.id()),
            outage -> outage);
    return parts.judge(pool.folder, pool.refresh(), report);
  }

  private List<KnownPool> all() throws IOException {
    List<KnownPool> pools = new ArrayList<>();
    for (String application : PoolFolder.applications(parts.store)) {
      try {
        KnownPool.read(parts, application).ifPresent(pools::add);
      } catch (UnreadableRecord e) {
        Log.warn("Leaving a pool out", e);
      }
    }
    return pools;
  }
}
