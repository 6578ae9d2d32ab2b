package io.yarnapp;

import io.yarnapp.internal.Backends;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Starts runs and finds them again. Open one for the life of the process and share it between
 * threads: it follows all its runs on a fixed number of threads.
 */
public interface Launcher extends AutoCloseable {
  /**
   * Opens the backend named by the system property {@code yarnapp.backend}, else {@code mapreduce},
   * else the only one on the class path.
   */
  static Launcher open() {
    return open(Collections.emptyMap());
  }

  /** Opens the named backend: {@code mapreduce}, {@code native-am} or {@code local}. */
  static Launcher open(String backend) {
    return open(backend, Collections.emptyMap());
  }

  /** Opens the backend named by the setting {@code yarnapp.backend}, else as {@link #open()}. */
  static Launcher open(Map<String, String> settings) {
    return Backends.open(null, settings);
  }

  /** Opens the named backend with yarnapp and Hadoop settings that override the cluster's files. */
  static Launcher open(String backend, Map<String, String> settings) {
    return Backends.open(backend, settings);
  }

  /**
   * Returns a launcher that acts for another user, with that user's runs, keys, pools and tokens.
   * It shares this one's threads, configuration and polling, and is cheap enough to ask for with
   * each task. A cluster must let this launcher's login act for the user ({@code
   * hadoop.proxyuser.*}).
   *
   * <p>It need not be closed. Closing it ends only its own use: its runs are followed until this
   * launcher is closed.
   */
  default Launcher as(String user) {
    throw new UnsupportedOperationException("Cannot act for another user in " + this);
  }

  /**
   * Ships the program and returns once the cluster has accepted it. If the spec's key already has a
   * run, returns that run instead, as {@link AppSpec.Builder#rerun} decides.
   *
   * @throws LaunchException which says whether anything may have started; also on an interrupt
   */
  default Run launch(AppSpec spec) {
    return launch(spec, (sent, total) -> {});
  }

  /** As {@link #launch(AppSpec)}, and tells the listener how the upload goes. */
  Run launch(AppSpec spec, UploadListener listener);

  /** As {@link #rerun(String, Map)}, for a run that has no secrets. */
  default Run rerun(String idOrKey) {
    return rerun(idOrKey, Collections.emptyMap());
  }

  /**
   * Starts a new run with the spec and the shipped files of one that has ended, under its key if it
   * has one. If only some of its instances have succeeded, and they start apart, it repeats the
   * others.
   *
   * @param secrets the values of its secrets by name. Secret variables and credentials come from
   *     this process if they are not here
   * @throws LaunchException if that run or its key's is live, a file has been cleaned, or a secret
   *     is missing
   */
  default Run rerun(String idOrKey, Map<String, String> secrets) {
    throw new UnsupportedOperationException("Cannot rerun in " + this);
  }

  /**
   * Returns the run with this id, else the latest run with this key, else that of this YARN
   * application, whichever process launched it.
   *
   * @throws YarnAppException if there is none
   */
  default Run attach(String idOrKey) {
    return find(idOrKey)
        .orElseThrow(
            () -> new YarnAppException("No run has the id or key \"" + idOrKey + "\" in " + this));
  }

  /** As {@link #attach}, but empty if there is no such run. */
  Optional<Run> find(String idOrKey);

  /**
   * Frees the key of a run that has ended, so that the next launch starts a new one. It is for a
   * key that {@link Rerun} will not pass because its last attempt may be alive: make sure of that
   * first. The run keeps its record and its id.
   *
   * @return false if no run has the key
   * @throws YarnAppException if the key's run has not ended
   */
  default boolean release(String key) {
    throw new UnsupportedOperationException("Cannot release a key in " + this);
  }

  /**
   * Returns this user's runs, newest first, and changes none. One whose application is gone says so
   * in {@link RunStatus#waitingFor}.
   */
  List<RunStatus> list(RunFilter filter);

  /**
   * Removes the records and keys of runs that ended longer ago than this, and staging and cached
   * files unused for as long. Safe beside live runs, launches and other cleaners.
   *
   * @param dryRun only report what would go
   */
  Cleanup clean(Duration olderThan, boolean dryRun);

  /**
   * Starts a pool with all its workers, or resizes the one that is running, and returns once the
   * cluster has accepted it. A pool whose workers differ from the spec's model is stopped and
   * replaced. Runs need no call of this. On {@code local} it does nothing.
   */
  default void startPool(PoolSpec pool) {
    throw new UnsupportedOperationException("Cannot start a pool in " + this);
  }

  /** Returns this user's pools, by name. */
  default List<PoolStatus> pools() {
    return Collections.emptyList();
  }

  /**
   * Has each pool of this name end after the runs that it has, running or waiting, and does not
   * wait for that. A later run starts a new pool.
   *
   * @return false if there is none
   */
  default boolean stopPool(String name) {
    return false;
  }

  /** Stops following runs. Those on a cluster go on; those on {@code local} are cancelled. */
  @Override
  void close();
}
