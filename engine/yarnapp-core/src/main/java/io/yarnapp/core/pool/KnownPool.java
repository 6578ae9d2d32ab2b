package io.yarnapp.core.pool;

import io.yarnapp.AppSpec;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pool as a client has last seen it. */
final class KnownPool {
  private static final long FRESH_MILLIS = 1000;

  final PoolDefinition definition;
  final PoolFolder folder;
  volatile PoolState state = new PoolState(Collections.emptyList());

  private final PoolParts parts;
  private volatile long readAt;
  private @Nullable SecretSeal seal;

  KnownPool(PoolParts parts, PoolDefinition definition) {
    this.parts = parts;
    this.definition = definition;
    this.folder = new PoolFolder(parts.store, definition.id());
  }

  static Optional<KnownPool> read(PoolParts parts, String application) throws IOException {
    return new PoolFolder(parts.store, application)
        .definition()
        .map(found -> new KnownPool(parts, found));
  }

  PoolState refresh() throws IOException {
    PoolState now = folder.state();
    if (!now.exists) {
      // The pool has ended, and this client's offer or order may have made its folder again.
      folder.remove();
    }
    state = now;
    readAt = parts.ticker.elapsed();
    return now;
  }

  boolean wasJustOpen() {
    return state.open && parts.ticker.elapsed() - readAt < FRESH_MILLIS;
  }

  /**
   * A run that is submitted again has few tries, so it joins only a pool that is known to be alive.
   */
  boolean isDoubtfulFor(@Nullable RunRecord resubmitted) {
    return resubmitted != null
        && (resubmitted.submission().application.equals(definition.id())
            || !parts.isKnownAlive(definition.id()));
  }

  /**
   * Returns false if the pool had closed, in which case its master may or may not have taken the
   * run.
   */
  boolean offer(RunRecord run, AppSpec given) throws IOException {
    if (run.secretNames().all().isEmpty()) {
      folder.queue.offer(Offers.of(run));
    } else {
      folder.queue.offer(Offers.of(run), seal().seal(run.id(), SecretValues.of(run, given)));
    }
    String hinted = state.masterHint;
    hint();
    PoolState now = refresh();
    if (!now.open) {
      folder.queue.withdraw(run);
    } else if (!now.masterHint.equals(hinted)) {
      hint();
    }
    return now.open;
  }

  void hint() {
    parts.hints().send(state.masterHint, Wakeups.TOPIC);
  }

  void stop() throws IOException {
    folder.close(definition);
    hint();
  }

  private synchronized SecretSeal seal() {
    if (seal == null) {
      seal = SecretSeal.to(definition);
    }
    return seal;
  }
}
