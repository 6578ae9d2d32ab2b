package io.yarnapp.core.pool;

import io.yarnapp.core.Log;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Removes the folders of pools that have died with no successor. */
public final class PoolSweeper {
  /** A folder that no platform knows may be that of a start in progress for this long. */
  private static final long STARTING_MILLIS = 3_600_000;

  private final Store store;

  public PoolSweeper(Store store) {
    this.store = store;
  }

  /** Returns the pools that may be alive, and so may need their files. */
  public List<PoolDefinition> definitions(Consumer<UnreadableRecord> unreadable)
      throws IOException {
    List<PoolDefinition> pools = new ArrayList<>();
    for (String application : PoolFolder.applications(store)) {
      try {
        new PoolFolder(store, application).definition().ifPresent(pools::add);
      } catch (UnreadableRecord e) {
        unreadable.accept(e);
      }
    }
    return pools;
  }

  /**
   * Returns how many folders it has removed, or would. One with a run that a successor could take
   * over stays.
   */
  public int sweep(Dispatcher dispatcher, boolean dryRun) throws IOException {
    int removed = 0;
    for (String application : PoolFolder.applications(store)) {
      PoolFolder folder = new PoolFolder(store, application);
      try {
        if (isDead(folder, dispatcher) && !hasRunToTakeOver(folder, application)) {
          removed++;
          if (!dryRun) {
            folder.remove();
          }
        }
      } catch (UnreadableRecord e) {
        Log.recovered("The pool " + application + " stays", e);
      }
    }
    if (!dryRun) {
      new PoolNames(store).sweep();
    }
    return removed;
  }

  private boolean hasRunToTakeOver(PoolFolder folder, String application) throws IOException {
    for (String offer : folder.queue.all()) {
      if (!Offers.isSealed(offer)
          && JournalReader.loadBrief(store, RunIds.runIn(offer))
              .filter(run -> !run.finished() && run.submission().application.equals(application))
              .isPresent()) {
        return true;
      }
    }
    return false;
  }

  private static boolean isDead(PoolFolder folder, Dispatcher dispatcher) throws IOException {
    PoolDefinition pool = folder.definition().orElse(null);
    if (pool == null) {
      return folder.ageMillis() > STARTING_MILLIS;
    }
    boolean hadMaster = folder.state().master > 0;
    DispatchReport report = dispatcher.of(pool).report(pool.id());
    return report.gone()
        && (hadMaster
            || report.phase != DispatchReport.Phase.UNKNOWN
            || folder.ageMillis() > STARTING_MILLIS);
  }
}
