package io.yarnapp;

import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * A caller's handle on one run. The run does not depend on it, and any process may hold another.
 * Methods throw {@link YarnAppException} if the record cannot be read or the launcher is closed.
 */
public interface Run {
  /** Returns the id that {@link Launcher#attach} takes. */
  String id();

  /** Returns whether the run existed already, so that getting this handle started nothing. */
  boolean attached();

  /** Waits for the end, through any outage. An interrupt leaves the run going. */
  Outcome await() throws InterruptedException;

  /**
   * Waits for the end, for at most this long.
   *
   * @throws TimeoutException which says what the run is waiting for; the run goes on
   */
  Outcome await(Duration deadline) throws InterruptedException, TimeoutException;

  /** Returns a new future of the outcome. Cancelling the future leaves the run going. */
  CompletableFuture<Outcome> future();

  /**
   * Records a request to stop, and returns without waiting for the end. The program's processes get
   * SIGTERM, then SIGKILL after the spec's grace period. Changes nothing once the run has ended.
   */
  void cancel();

  /**
   * Returns where the run stands now. It gives the ResourceManager 5 s to answer. If the
   * application is gone, it stays until the run is settled, about 20 s at most.
   */
  RunStatus status();

  /**
   * Calls the listener with the present state and then with each later one, in order, on the
   * launcher's listener thread. A listener that throws harms no other.
   */
  void onStateChange(Consumer<RunState> listener);

  /** Returns one of the instances, counted from 0. A run that has asked for none has one. */
  default Instance instance(int number) {
    throw new UnsupportedOperationException("Cannot tell the instances of " + this + " apart");
  }

  /**
   * Opens what the program has written so far, from a byte offset. Attempts follow each other.
   * Several instances give whole lines, each marked as in {@code [3] text}, and take no offset.
   */
  InputStream output(Channel channel, long offset);

  /** As {@link #output}, but reads wait for more until the run has ended. */
  InputStream follow(Channel channel, long offset);

  /** Opens what one attempt, counted from 1, has written so far. */
  default InputStream outputOfAttempt(Channel channel, int attempt) {
    throw new UnsupportedOperationException("Cannot tell the attempts of " + this + " apart");
  }

  /** Opens the last lines that the program has written so far, and reads no others. */
  default InputStream tail(Channel channel, int lines) {
    throw new UnsupportedOperationException("Cannot find the last lines of " + this);
  }

  /**
   * Copies the files that the last attempt has {@linkplain AppSpec.Builder#collect collected} into
   * a folder, which it creates if need be, and returns them. It replaces files of the same names
   * and follows no link in the folder. Each instance's go into a folder that is named by its
   * number.
   *
   * @throws YarnAppException if the run has not ended, or its last attempt could store no files
   */
  default List<Path> fetch(Path folder) {
    throw new UnsupportedOperationException("Cannot fetch the files of " + this);
  }

  /** Returns the standard output so far as UTF-8 text. Use {@link #output} if it may be large. */
  String stdout();

  /** Returns the standard error so far as UTF-8 text. */
  String stderr();

  /**
   * One instance of a run's program. Each method does for it what {@link Run}'s of that name does,
   * byte for byte.
   */
  interface Instance {
    /**
     * Returns where it stands, with its attempts and, once it has ended, its outcome and results.
     */
    RunStatus status();

    InputStream output(Channel channel, long offset);

    InputStream follow(Channel channel, long offset);

    InputStream outputOfAttempt(Channel channel, int attempt);

    InputStream tail(Channel channel, int lines);

    List<Path> fetch(Path folder);

    String stdout();

    String stderr();
  }
}
