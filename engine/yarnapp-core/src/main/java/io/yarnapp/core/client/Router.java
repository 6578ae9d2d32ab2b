package io.yarnapp.core.client;

import io.yarnapp.AppSpec;
import io.yarnapp.PoolSpec;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.Stager;
import io.yarnapp.core.dispatch.TokenNames;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.pool.ClientHints;
import io.yarnapp.core.pool.Hints;
import io.yarnapp.core.pool.PoolClient;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends each run its way: to an application of its own, or to a pool. */
final class Router {
  private final Store store;
  private final Stager stager;
  private final Dispatcher own;
  private final Function<Dispatcher, PoolClient> opener;
  private final Map<Dispatcher, PoolClient> clients = new ConcurrentHashMap<>();

  Router(
      Store store,
      Stager stager,
      Dispatcher own,
      ClientHints hints,
      Duration submitGrace,
      Ticker ticker) {
    this.store = store;
    this.stager = stager;
    this.own = own;
    this.opener = dispatcher -> new PoolClient(store, dispatcher, hints, submitGrace, ticker);
  }

  /** Returns the pools of the launcher's own cluster. */
  Optional<PoolClient> pools() {
    return poolsOf(own);
  }

  private Optional<PoolClient> poolsOf(Dispatcher dispatcher) {
    return dispatcher.pools().map(present -> clients.computeIfAbsent(dispatcher, opener));
  }

  /** A rerun stays on the backend of its earlier run. */
  private Optional<PoolClient> poolsFor(AppSpec spec, @Nullable RunRecord earlier) {
    return spec.pool()
        .flatMap(name -> pools())
        .filter(pools -> earlier != null || pools.platform().takesNewRuns());
  }

  /** Returns the pools among which a run's latest submission is, if it is pooled. */
  private Optional<PoolClient> poolsOf(RunRecord run) {
    return run.submission().pooled ? poolsOf(own.of(run)) : Optional.empty();
  }

  void check(AppSpec spec, @Nullable RunRecord earlier) throws IOException {
    TokenNames.check(spec);
    if (spec.hasInstances() && !own.runsInstances()) {
      throw new Refusal("this backend has no instances: " + spec.instances());
    }
    Optional<PoolClient> pools = poolsFor(spec, earlier);
    if (pools.isPresent()) {
      pools.get().platform().check(spec);
    } else {
      own.check(spec);
    }
  }

  /** Returns false if this backend has no pools and lets runs name one all the same. */
  boolean start(PoolSpec pool) throws IOException, InterruptedException {
    AppSpec run = AppSpec.command("true").pool(pool.name()).build();
    Optional<PoolClient> pools = poolsFor(run, null);
    if (pools.isPresent()) {
      pools.get().admin().start(pool);
    } else {
      own.check(run);
    }
    return pools.isPresent();
  }

  /** Returns a new run's first submission. */
  Submission prepare(AppSpec spec, @Nullable RunRecord earlier)
      throws IOException, InterruptedException {
    Optional<PoolClient> pools = poolsFor(spec, earlier);
    if (pools.isPresent()) {
      return pools.get().join(spec, null);
    }
    return earlier == null ? own.prepare(null) : own.prepareLike(earlier);
  }

  /** A client that has no backend with pools gives a pooled run an application of its own. */
  Submission prepareAgain(RunRecord run) throws IOException, InterruptedException {
    Optional<PoolClient> pools = poolsOf(run);
    return pools.isPresent() ? pools.get().join(run.spec(), run) : own.of(run).prepare(run);
  }

  /** As {@link Dispatcher#submit}, and returns whether the run is known to be accepted. */
  boolean submit(Journal journal, AppSpec given) throws IOException, InterruptedException {
    RunRecord run = journal.known();
    Optional<PoolClient> pools = poolsOf(run);
    if (!pools.isPresent()) {
      own.of(run).submit(journal, given);
      return true;
    }
    stager.hold(run.shippedFiles());
    return pools.get().offer(run, given);
  }

  /** Turns the report on a run's latest application into one on the run. */
  DispatchReport observe(JournalReader run, DispatchReport report) throws IOException {
    Optional<PoolClient> pools = poolsOf(run.known());
    return pools.isPresent() ? pools.get().observe(run, report) : report;
  }

  /** Takes a run that has ended unclaimed off the platform. A pool is never killed for it. */
  void withdraw(RunRecord run) throws IOException {
    if (run.submission().pooled) {
      PoolClient.withdraw(store, run);
    } else {
      own.of(run).kill(run.submission().application);
      stager.release(run.submission().application);
    }
  }

  /** Returns where word of a run's end may arrive. */
  Hints hintsOf(RunRecord run) {
    return Optional.ofNullable(run.submission().pooled ? clients.get(own.of(run)) : null)
        .map(PoolClient::hints)
        .orElse(Hints.NONE);
  }
}
