package io.yarnapp;

import io.yarnapp.spi.CurrentContext;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a running program knows of its run, and how it reports back. Safe to use from any thread.
 */
public interface AppContext {
  /**
   * Returns the context of the calling program. This is how a plain {@code main} finds it.
   *
   * @throws IllegalStateException if yarnapp did not start this program
   */
  static AppContext current() {
    return CurrentContext.get();
  }

  /** Returns the id under which clients know this run. */
  String runId();

  /**
   * Returns 1 at the first start and one more at each retry or restart. Use it as a fencing token:
   * under a network partition an attempt can overlap the one before it.
   */
  int attempt();

  /** Returns which of the run's instances this is, counted from 0. */
  default int instance() {
    return 0;
  }

  /** Returns how many instances the run has. */
  default int instances() {
    return 1;
  }

  /**
   * For instances that start {@linkplain AppSpec.Builder#together together}: returns each one's
   * host and a port that is free there, as {@code host:port}, in their order. Otherwise it is
   * empty.
   */
  default List<String> peers() {
    return Collections.emptyList();
  }

  /** Returns the id of the YARN application that holds this attempt. */
  String applicationId();

  /** Returns the id of the YARN container that holds this attempt. */
  String containerId();

  /** Returns the Hadoop configuration's values, overlaid with the spec's settings. */
  Map<String, String> settings();

  /** Returns one of the {@link #settings}. */
  default Optional<String> setting(String name) {
    return Optional.ofNullable(settings().get(name));
  }

  /** Returns a value that the spec gave to {@link AppSpec.Builder#secret}. */
  Optional<String> secret(String name);

  /** Reports how far the work is, from 0 to 1. Cheap enough to call for each record. */
  void progress(double fraction);

  /** Reports what the program is doing. Only the first 1,000 characters are kept. */
  void status(String line);

  /**
   * Sets a value that appears in {@link Outcome#results}.
   *
   * @throws IllegalArgumentException if names and values together would pass 64 KiB of UTF-8
   */
  void result(String name, String value);

  /** Returns the value that this attempt or an earlier one saved last. */
  Optional<String> checkpoint();

  /**
   * Saves a value for the next attempt, and returns once it is in the run's record.
   *
   * @throws IllegalArgumentException if it is longer than 64 KiB of UTF-8
   * @throws YarnAppException if this attempt has been superseded
   */
  void saveCheckpoint(String value) throws InterruptedException;
}
