package io.yarnapp;

import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** What became of a run. It is stored once and never changes. */
public interface Outcome {
  /** Returns the final state. */
  RunState state();

  /** Returns whether the program ran to its end and exited with code 0. */
  default boolean succeeded() {
    return state() == RunState.SUCCEEDED;
  }

  /**
   * Returns the exit code of a program that ended by itself; 1 after an exception. Of several
   * instances, it is that of the first to fail.
   */
  OptionalInt exitCode();

  /** Returns what happened, for a person. */
  String message();

  /**
   * Returns how many times the program was started, in all its instances. With 0, nothing of it
   * ran.
   */
  int attempts();

  /** Returns false if any attempt could still be running, as on a node that is cut off. */
  boolean stopped();

  /**
   * Returns false if the stored output lacks any of what the program wrote: it passed the output
   * limit, the file system would not take it, the last attempt's container was lost, or a stored
   * stream had become shorter by the time that this process opened the run.
   */
  default boolean outputComplete() {
    return true;
  }

  /** Returns the exception that came out of {@code execute} or {@code main}. */
  Optional<Failure> failure();

  /**
   * Returns the last 4 KiB of standard error if the program did not succeed. It may be empty if the
   * run ended from outside; {@link Run#stderr} has all that was stored.
   */
  String stderrTail();

  /**
   * Returns the values that the last attempt gave to {@link AppContext#result}; none if YARN took
   * the container away. Instances have theirs in their own outcomes, under {@link Run#instance}.
   */
  Map<String, String> results();

  /**
   * Returns the numbers of the instances that did not succeed, in order, with the state of each.
   */
  default Map<Integer, RunState> unsuccessfulInstances() {
    return Collections.emptyMap();
  }

  /** Returns when the outcome was stored, by the clock of the host that stored it. */
  Instant endedAt();

  /** An exception that a program threw in its own JVM. */
  interface Failure {
    /** Returns the exception's class name. */
    String className();

    /** Returns the exception's message, or the empty string. */
    String message();

    /** Returns the stack trace with its causes, as Java prints it. */
    String stackTrace();
  }
}
