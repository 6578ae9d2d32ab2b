package io.yarnapp;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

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

  /** Returns the spec's tags. */
  default Set<String> tags() {
    return Collections.emptySet();
  }

  /** Returns the pool that the spec names. */
  default Optional<String> pool() {
    return Optional.empty();
  }

  /** Returns which instance this is the status of; nothing if it is that of a whole run. */
  default OptionalInt instance() {
    return OptionalInt.empty();
  }

  /**
   * Returns how many instances are in each state, up to a second ago; none if the spec has asked
   * for none.
   */
  default Map<RunState, Integer> instanceCounts() {
    return Collections.emptyMap();
  }

  /**
   * Returns what was launched, without any secret. It is empty in what {@link Launcher#list}
   * returns.
   */
  default Optional<AppSpec> spec() {
    return Optional.empty();
  }

  /**
   * Returns the program's starts so far, the first first. Instances that start apart have theirs
   * under {@link Run#instance}.
   */
  default List<Attempt> history() {
    return Collections.emptyList();
  }

  /** One start of the program. Its times are by the clocks of the hosts that noted them. */
  interface Attempt {
    /** Returns its number, from 1. */
    int number();

    String host();

    String applicationId();

    String containerId();

    Instant startedAt();

    /** Returns when its end was stored. */
    Optional<Instant> endedAt();

    /** Returns how it ended, or {@link RunState#RUNNING}. */
    RunState state();

    /** Returns the exit code of a program that ended by itself. */
    OptionalInt exitCode();

    /** Returns how it ended, for a person. */
    Optional<String> message();

    /** Returns the most physical memory that its processes were seen to hold together. */
    Optional<Size> peakMemory();

    /** Returns the processor time of its processes. */
    Optional<Duration> cpuTime();
  }
}
