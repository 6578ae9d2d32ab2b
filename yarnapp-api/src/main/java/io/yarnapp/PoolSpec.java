package io.yarnapp;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What {@link Launcher#startPool} asks for. What it leaves out stays as it is in a pool that is
 * running. Immutable: each method that takes a value returns a copy.
 */
public final class PoolSpec {

  private final String name;
  private final OptionalInt workers;
  private final Optional<Duration> idleTimeout;
  private final Optional<AppSpec> model;

  private PoolSpec(
      String name, OptionalInt workers, Optional<Duration> idleTimeout, Optional<AppSpec> model) {
    this.name = name;
    this.workers = workers;
    this.idleTimeout = idleTimeout;
    this.model = model;
  }

  /** Starts a spec for the pool that runs name with {@link AppSpec.Builder#pool}. */
  public static PoolSpec named(String name) {
    return new PoolSpec(
        SpecChecks.poolName(name), OptionalInt.empty(), Optional.empty(), Optional.empty());
  }

  public String name() {
    return name;
  }

  /** Sets how many programs can run at once, 8 by default. */
  public PoolSpec workers(int count) {
    SpecChecks.upTo("A pool's workers", SpecChecks.MAX_WORKERS, count);
    return new PoolSpec(name, OptionalInt.of(count), idleTimeout, model);
  }

  public OptionalInt workers() {
    return workers;
  }

  /** Sets after how long without a run the pool ends, 5 minutes by default. */
  public PoolSpec idleTimeout(Duration time) {
    return new PoolSpec(
        name, workers, Optional.of(SpecChecks.positive("An idle timeout", time)), model);
  }

  public Optional<Duration> idleTimeout() {
    return idleTimeout;
  }

  /**
   * Gives the workers the size, queue, label and image that this run would give them. The run is
   * not launched.
   */
  public PoolSpec model(AppSpec run) {
    return new PoolSpec(name, workers, idleTimeout, Optional.of(run));
  }

  public Optional<AppSpec> model() {
    return model;
  }

  @Override
  public String toString() {
    return "PoolSpec[" + name + "]";
  }
}
