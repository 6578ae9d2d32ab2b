package io.yarnapp.core.pool;

import io.yarnapp.AppSpec;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.dispatch.PoolPlatform;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a client's dealings with pools all work with. */
final class PoolParts {
  /** For this long after a pool was seen alive, a run that is offered to it counts as accepted. */
  private static final long ALIVE_MILLIS = 2000;

  final Store store;
  final Dispatcher dispatcher;
  final PoolPlatform platform;
  final Ticker ticker;

  private final long submitGrace;
  private final Map<String, Long> aliveAt = new ConcurrentHashMap<>();
  private final ClientHints sockets;
  private volatile @Nullable Hints hints;

  PoolParts(
      Store store,
      Dispatcher dispatcher,
      ClientHints sockets,
      Duration submitGrace,
      Ticker ticker) {
    this.sockets = sockets;
    this.store = store;
    this.dispatcher = dispatcher;
    this.platform = dispatcher.pools().get();
    this.submitGrace = submitGrace.toMillis();
    this.ticker = ticker;
  }

  AppSpec needsOf(String pool, AppSpec run) {
    return PoolFit.shapeOf(pool, run, platform.fileSystemsOf(run), platform.tokensOf(run));
  }

  /**
   * Runs that ask for other tokens get another pool, so that none has a token which it has not
   * asked for.
   */
  String editionOf(AppSpec needs, @Nullable RunRecord resubmitted) throws IOException {
    String edition = platform.edition(resubmitted);
    return needs.tokens().isEmpty()
        ? edition
        : Hashes.sha256(edition + new TreeSet<>(needs.tokens())).substring(0, edition.length());
  }

  Hints hints() {
    Hints open = hints;
    if (open == null) {
      open = sockets.towards(platform.hintRoute());
      hints = open;
    }
    return open;
  }

  Hints hintsIfOpen() {
    return Optional.ofNullable(hints).orElse(Hints.NONE);
  }

  void sawAlive(String application) {
    long now = ticker.elapsed();
    aliveAt.values().removeIf(then -> now - then > ALIVE_MILLIS);
    aliveAt.put(application, now);
  }

  boolean isKnownAlive(String application) {
    Long then = aliveAt.get(application);
    return then != null && ticker.elapsed() - then <= ALIVE_MILLIS;
  }

  /**
   * Tells a pool that the platform has forgotten from one that is still on its way there, of which
   * nothing is known yet.
   */
  DispatchReport judge(PoolFolder folder, PoolState state, DispatchReport report)
      throws IOException {
    if (report.phase != DispatchReport.Phase.UNKNOWN) {
      return report;
    }
    return state.exists && state.master == 0 && folder.ageMillis() < submitGrace
        ? new DispatchReport(DispatchReport.Phase.UNREACHABLE, "The pool is being submitted")
        : new DispatchReport(DispatchReport.Phase.RETIRED, report.detail);
  }
}
