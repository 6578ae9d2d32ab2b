package io.yarnapp.core.pool;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * The master of an application that has one run, whose instances it gives to its workers. It ends
 * with that run.
 */
public final class RunMaster extends Master {
  private final Batch batch;

  public RunMaster(
      Store store,
      Journal run,
      String application,
      PoolFolder folder,
      PoolHost host,
      Hints hints,
      Wakeups wakeups,
      Ticker ticker) {
    super(new MasterParts(store, application, folder, host, hints, wakeups, ticker));
    batch = run.known().isArray() ? new ArrayBatch(parts, run) : new GroupBatch(parts, run);
  }

  @Override
  boolean hasInstances() {
    return true;
  }

  @Override
  boolean handOut(boolean afresh) throws IOException {
    Deque<Crew.Worker> idle = new ArrayDeque<>(crew.idle());
    int before = idle.size();
    batch.step(idle);
    return idle.size() != before;
  }

  @Override
  Optional<End> resize() throws IOException {
    int wanted = batch.demand();
    crew.shrink(wanted, wanted);
    host.want(wanted);
    host.progress(batch.progress());
    return batch.makesRoom() ? Optional.of(End.SUPERSEDED) : endIf(batch.isDone());
  }
}
