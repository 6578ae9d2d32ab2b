package io.yarnapp;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A pool at one moment. Two can have one name: while one is stopping, or if their clients differ in
 * yarnapp's version or the cluster's settings.
 */
public interface PoolStatus {
  String name();

  String applicationId();

  /** Returns whether it takes no more runs, and ends after those that it has. */
  boolean stopping();

  /** Returns how many workers are up. */
  int workers();

  int maxWorkers();

  /** Returns the ids of the runs that workers have now. */
  List<String> running();

  /** Returns how many runs wait for a worker. */
  int backlog();

  /** Returns the most {@link AppSpec#memory} that a run may ask for. */
  Size runMemory();

  /** Returns what its containers hold on the cluster, if the ResourceManager has answered. */
  Optional<Size> memoryHeld();

  Optional<String> queue();

  Duration idleTimeout();

  /** Returns why it has fewer workers than it wants, or why nothing is known of it. */
  Optional<String> waitingFor();
}
