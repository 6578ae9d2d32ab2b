package io.yarnapp;

/** Where a run stands. A final state never changes, and every client sees the same one. */
public enum RunState {
  /** The program has not started yet. */
  PENDING,
  /** The program has started. The state stays while a retry or restart is waiting. */
  RUNNING,
  /** The program exited with code 0. */
  SUCCEEDED,
  /** The program failed, or could not be started. */
  FAILED,
  /** The spec's timeout or start timeout passed, or the maximum lifetime of Hadoop's tokens. */
  TIMED_OUT,
  /** Somebody cancelled the run or killed its application. */
  CANCELLED,
  /** The container went away while the program ran; how far it got cannot be known. */
  LOST;

  /** Returns whether the run is over. */
  public boolean isFinal() {
    return this != PENDING && this != RUNNING;
  }
}
