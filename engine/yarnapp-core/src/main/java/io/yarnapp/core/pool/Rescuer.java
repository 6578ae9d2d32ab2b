package io.yarnapp.core.pool;

import io.yarnapp.RunState;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.Log;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.UnchangedTimer;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.UnreadableRecord;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.loss.LossJudge;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.InstanceJournals;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.JournalRules;
import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Looks after the runs whose workers have gone or fallen silent. That can take long, so it is done
 * beside the master, with one errand at a time for each container.
 */
final class Rescuer {
  private static final long CHECK_MILLIS = 3000;
  private static final int MAX_CRASHES = 3;

  private final Store store;
  private final String application;
  private final PoolQueue queue;
  private final PoolHost host;
  private final Hints hints;
  private final Wakeups wakeups;
  private final Ticker ticker;

  private final Set<String> errands = ConcurrentHashMap.newKeySet();
  private final Map<String, Watch> watches = new HashMap<>();

  /** How many workers have crashed over each run before its claim. */
  private final Map<String, Integer> crashes = new ConcurrentHashMap<>();

  Rescuer(MasterParts parts) {
    store = parts.store;
    application = parts.application;
    host = parts.host;
    hints = parts.hints;
    wakeups = parts.wakeups;
    ticker = parts.ticker;
    queue = parts.folder.queue;
  }

  /**
   * Ends the attempt that a container has left open, and puts its run back among those that wait.
   */
  void rescue(String container, String offer) {
    aside(
        container,
        () -> {
          Journal journal = open(offer);
          if (journal != null) {
            settle(journal, container);
          }
          if (journal == null || journal.known().finished()) {
            queue.finish(offer, container);
          } else {
            queue.giveBack(offer, container);
          }
          wakeups.wake();
        });
  }

  private void settle(Journal journal, String container) throws IOException, InterruptedException {
    ContainerExit exit = host.exitOf(container);
    Claim open = claimOf(journal, container);
    String id = journal.known().id();
    if (open != null) {
      new LossJudge(journal, ticker, host::stopChildren).settleAfterStop(open, () -> exit);
    } else if (exit.cause != ContainerExit.Cause.OTHER
        && !journal.known().isMember()
        && crashes.merge(id, 1, Integer::sum) >= MAX_CRASHES) {
      crashes.remove(id);
      Ending ending =
          Ending.of(
              RunState.FAILED,
              "Three workers failed before they could start the program. The last: " + exit.detail);
      journal.update(now -> JournalRules.giveUp(now, application, ending));
    }
  }

  /**
   * Asks the node about each worker that should be at work and shows no sign of it. A
   * ResourceManager that restarts never reports the containers of a node that has died.
   */
  void watch(Crew crew) {
    watches.keySet().removeIf(container -> !crew.has(container));
    long now = ticker.elapsed();
    for (Crew.Worker worker : crew.all()) {
      String container = worker.container;
      String hint = worker.hint;
      Watch watch =
          watches.compute(
              container,
              (same, last) ->
                  last != null && last.since == worker.since ? last : new Watch(worker));
      if (!worker.isIdle() && now >= watch.due) {
        watch.due = now + CHECK_MILLIS;
        aside(
            container,
            () -> {
              // The first hint may have been lost.
              hints.send(hint == null ? "" : hint, Wakeups.TOPIC);
              check(container, watch);
            });
      }
    }
  }

  private void check(String container, Watch watch) throws IOException {
    if (watch.journal == null && watch.offer != null) {
      watch.journal = open(watch.offer);
    }
    Journal journal = watch.journal;
    Claim open = journal == null ? null : claimOf(journal, container);
    if (journal != null && open != null) {
      long silence = journal.known().silence();
      if (watch.heartbeat.millis(open.attempt + " " + journal.files(open).heartbeat())
          < 2 * silence) {
        return;
      }
      if (journal.known().cancelRequested()) {
        host.release(container, "it was silent, and its run has been cancelled");
        return;
      }
    }
    host.absenceOf(container).ifPresent(reason -> host.release(container, reason));
  }

  private static @Nullable Claim claimOf(Journal journal, String container) throws IOException {
    return journal
        .read()
        .openClaim()
        .filter(claim -> claim.entry.container().equals(container))
        .orElse(null);
  }

  private @Nullable Journal open(String offer) throws IOException {
    try {
      RunRecord run = JournalReader.loadBrief(store, RunIds.runIn(offer)).orElse(null);
      OptionalInt instance = RunIds.instanceIn(offer);
      return run == null
          ? null
          : instance.isPresent()
              ? new InstanceJournals(store, run, ticker).journal(instance.getAsInt())
              : new Journal(store, run, ticker);
    } catch (UnreadableRecord e) {
      Log.warn("Dropping a run", e);
      return null;
    }
  }

  /** An errand that fails is begun again when the master next finds it to do. */
  private void aside(String container, Errand errand) {
    if (errands.add(container)) {
      host.runAside(() -> {
        try {
          errand.run();
        } catch (IOException | YarnAppException e) {
          Log.warn("Cannot look after " + container + " for now", e);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
        } finally {
          errands.remove(container);
        }
      });
    }
  }

  private interface Errand {
    void run() throws IOException, InterruptedException;
  }

  /** What is known of a worker since it came into its state. */
  private final class Watch {
    final long since;
    final @Nullable String offer;
    final UnchangedTimer heartbeat = new UnchangedTimer(ticker);
    long due;
    volatile @Nullable Journal journal;

    Watch(Crew.Worker worker) {
      since = worker.since;
      offer = worker.offer;
      due = since + CHECK_MILLIS;
    }
  }
}
