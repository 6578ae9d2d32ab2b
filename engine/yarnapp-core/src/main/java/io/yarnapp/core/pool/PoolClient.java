package io.yarnapp.core.pool;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.PoolPlatform;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A launcher's side of the pools on one cluster: it offers runs to them, observes them there and
 * withdraws them. Safe for many threads.
 */
public final class PoolClient {
  private final PoolParts parts;
  private final PoolStarter starter;
  private final OfferObserver observer;

  /** The pool that was joined last under each name and edition. */
  private final Map<String, KnownPool> joined = new ConcurrentHashMap<>();

  private final Map<String, Lock> joining = new ConcurrentHashMap<>();

  /** Takes a dispatcher that has pools. */
  public PoolClient(
      Store store, Dispatcher dispatcher, ClientHints hints, Duration submitGrace, Ticker ticker) {
    parts = new PoolParts(store, dispatcher, hints, submitGrace, ticker);
    starter = new PoolStarter(parts);
    observer = new OfferObserver(parts);
  }

  public PoolPlatform platform() {
    return parts.platform;
  }

  public PoolAdmin admin() {
    return new PoolAdmin(parts);
  }

  /** Returns where the ends of the runs that this client has offered are announced. */
  public Hints hints() {
    return parts.hintsIfOpen();
  }

  /**
   * Returns the submission to the pool that a spec names, which it starts if need be.
   *
   * @param resubmitted its run, if that exists
   */
  public Submission join(AppSpec spec, @Nullable RunRecord resubmitted)
      throws IOException, InterruptedException {
    AppSpec needs = parts.needsOf(spec.pool().get(), spec);
    String edition = parts.editionOf(needs, resubmitted);
    String name = needs.pool().get() + "@" + edition;
    Lock lock = joining.computeIfAbsent(name, first -> new ReentrantLock());
    lock.lockInterruptibly();
    try {
      KnownPool pool = joined.get(name);
      if (pool == null
          || !pool.wasJustOpen()
          || pool.isDoubtfulFor(resubmitted)
          || PoolFit.obstacle(needs, pool.definition.spec()).isPresent()) {
        pool = starter.join(needs, edition, resubmitted, pool);
        joined.put(name, pool);
      }
      return pool.definition.submission().forPooledRun(parts.hints().address());
    } finally {
      lock.unlock();
    }
  }

  /**
   * Offers a run to the pool of its latest submission, and returns whether that is known to be
   * there for it. If not, {@link #observe} finds out.
   */
  public boolean offer(RunRecord run, AppSpec given) throws IOException {
    String application = run.submission().application;
    Optional<KnownPool> pool =
        joined.values().stream().filter(one -> one.definition.id().equals(application)).findAny();
    if (!pool.isPresent()) {
      pool = KnownPool.read(parts, application);
    }
    return pool.isPresent() && pool.get().offer(run, given) && parts.isKnownAlive(application);
  }

  /** Turns the platform's report on a pool into one on a run's place in it. */
  public DispatchReport observe(JournalReader run, DispatchReport ofPool) throws IOException {
    return observer.observe(run, ofPool);
  }

  /** Takes a run that has ended out of its pool's backlog. */
  public static void withdraw(Store store, RunRecord run) throws IOException {
    new PoolFolder(store, run.submission().application).queue.withdraw(run);
  }
}
