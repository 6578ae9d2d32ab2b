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
    state = now;
    readAt = parts.ticker.elapsed();
    return now;
  }

  boolean wasJustOpen() {
    return state.open && parts.ticker.elapsed() - readAt < FRESH_MILLIS;
  }

  /** Returns whether this is the pool that a run has to be submitted again from. */
  boolean hasHad(@Nullable RunRecord resubmitted) {
    return resubmitted != null && resubmitted.submission().application.equals(definition.id());
  }

  /**
   * Returns false if the pool had closed, in which case its master may or may not have taken the
   * run.
   */
  boolean offer(RunRecord run, AppSpec given) throws IOException {
    if (run.secretNames().all().isEmpty()) {
      folder.queue.offer(run.id());
    } else {
      folder.queue.offer(run.id(), seal().seal(run.id(), SecretValues.of(run, given)));
    }
    String hinted = state.masterHint;
    hint();
    PoolState now = refresh();
    if (!now.exists) {
      // The offer has made the folder again.
      folder.remove();
    } else if (!now.open) {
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
