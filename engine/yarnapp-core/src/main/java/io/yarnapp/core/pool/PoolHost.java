package io.yarnapp.core.pool;

import io.yarnapp.core.Threads;
import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the platform does for a {@link Master}. Only {@link #absenceOf}, {@link #exitOf} and {@link
 * #stopChildren} may wait for it.
 */
public interface PoolHost {
  /**
   * Returns the master's number. The platform gives each master that it starts again a higher one.
   */
  int master();

  /** Asks for containers with workers until it holds this many. It gives none back. */
  void want(int containers);

  /** Returns the containers that this master holds. Each is among them before its worker starts. */
  Set<String> held();

  /**
   * For a platform that starts workers by itself: hears, again and again, the task that each has
   * named.
   */
  default void heardFrom(String container, String task) {}

  /** Hears which share of its run's instances has ended, if the master has only one run. */
  default void progress(double fraction) {}

  /** Hears that a container's worker is up. */
  default void cameUp(String container) {}

  /** Has a container killed, for a reason that {@link #exitOf} then gives. */
  void release(String container, String reason);

  /**
   * Returns the containers that the platform has asked to have back since the last call, each with
   * whether another would do.
   */
  default Map<String, Boolean> takePreemptions() {
    return Collections.emptyMap();
  }

  /** Returns why no further container is worth asking for, if none is. */
  default Optional<String> reasonToGiveUp() {
    return Optional.empty();
  }

  /** Returns why a container counts as gone, unless its node says that it is there. */
  Optional<String> absenceOf(String container);

  /** Returns why a container that is not held went away. */
  ContainerExit exitOf(String container);

  /** As {@link io.yarnapp.core.supervisor.NodeSession#stopChildren}. */
  default void stopChildren(RunRecord run, Claim attempt) {}

  /**
   * Returns the share of their lifetime that the pool's tokens have spent; 0 if they do not end.
   */
  default double tokenAge() {
    return 0;
  }

  /** Runs work that may take long beside the master. */
  default void runAside(Runnable work) {
    Threads.execute(work);
  }
}
