package io.yarnapp.core.pool;

import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.supervisor.NodeSession;

/** A node session that serves one run after another. */
public interface WorkerSession extends NodeSession {
  /** Returns the secrets of the pool's own application. */
  SecretValues secrets();

  /** Runs a {@link io.yarnapp.core.supervisor.Supervisor} in a folder that no other run has had. */
  void supervise(Journal journal, SecretValues secrets) throws InterruptedException;

  /** Removes all that a run has left, and returns false if it could not. */
  boolean tidy();

  @Override
  default boolean replacesEarlierContainers() {
    return false;
  }
}
