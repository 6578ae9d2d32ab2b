package io.yarnapp.core.pool;

import io.yarnapp.PoolSpec;
import java.time.Duration;

/** How large a pool may grow and how long it stays. Unlike its definition, this can change. */
final class PoolSize {
  static final PoolSize DEFAULT = new PoolSize(8, Duration.ofMinutes(5), false);

  final int workers;
  final Duration idleTimeout;

  /** Whether it keeps all its workers even with no runs. */
  final boolean warm;

  PoolSize(int workers, Duration idleTimeout, boolean warm) {
    this.workers = workers;
    this.idleTimeout = idleTimeout;
    this.warm = warm;
  }

  PoolSize changedBy(PoolSpec spec) {
    return new PoolSize(
        spec.workers().orElse(workers), spec.idleTimeout().orElse(idleTimeout), true);
  }
}
