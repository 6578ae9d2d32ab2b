package io.yarnapp.core.supervisor;

import io.yarnapp.core.loss.ContainerExit;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.RunRecord;
import java.util.Optional;

/**
 * The place where supervisors run, such as a container, and what it keeps from one run to the next.
 * A backend provides it.
 */
public interface NodeSession {
  /** Returns the id of the application that it belongs to. */
  String application();

  /** Returns the id of its container. */
  String container();

  /** Returns the name of its machine. */
  String host();

  /** Returns the backend's own name for this container's work, which a claim keeps. */
  default Optional<String> task() {
    return Optional.empty();
  }

  /** Returns what the platform says of an earlier container that left its claim open. */
  default ContainerExit exitOf(Claim abandoned) {
    return ContainerExit.lost("");
  }

  /**
   * Returns false if it may be given a run whose last container is still at work, as a pool's
   * worker may. It then ends an open attempt only once that has fallen silent.
   */
  default boolean replacesEarlierContainers() {
    return true;
  }

  /** Stops what a run's program has started on the platform up to an attempt that was cut short. */
  default void stopChildren(RunRecord run, Claim attempt) {}

  /**
   * Returns the time of day, in milliseconds, at which to stop a run's program because the
   * session's tokens end.
   */
  default long tokenDeadline(RunRecord run) {
    return Long.MAX_VALUE;
  }

  /** Returns whether the platform has removed the container's files and left its processes. */
  default boolean hasLostItsFiles() {
    return false;
  }

  /** Sets what to do in the moment that is left when the platform kills this container. */
  default void whenKilled(Runnable action) {}

  /** Returns whether the platform is killing this container, so that an exit is no verdict. */
  default boolean beingKilled() throws InterruptedException {
    return false;
  }
}
