package io.yarnapp;

import java.time.Instant;
import java.util.Optional;

/** A run at one moment. */
public interface RunStatus {
  /** Returns the run's id. */
  String id();

  /** Returns the spec's key. */
  Optional<String> key();

  /** Returns the spec's name. */
  String name();

  /** Returns the name of the backend that holds the run. */
  String backend();

  /** Returns where the run stands. */
  RunState state();

  /** Returns when the run was launched. */
  Instant launchedAt();

  /** Returns the number of the latest attempt; 0 before the first start. */
  int attempt();

  /** Returns the id of the latest YARN application. */
  String applicationId();

  /** Returns the host of the latest attempt. */
  Optional<String> host();

  /** Returns what the program last gave to {@link AppContext#progress}; 1 after a success. */
  double progress();

  /** Returns what the program last gave to {@link AppContext#status}. */
  Optional<String> statusLine();

  /** Returns why the run is not moving: a full queue, say, or a ResourceManager that is down. */
  Optional<String> waitingFor();

  /** Returns the application's page on the ResourceManager, while the run is live. */
  Optional<String> trackingUrl();

  /** Returns the outcome, once there is one. */
  Optional<Outcome> outcome();
}
