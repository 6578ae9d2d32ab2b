package io.yarnapp.core.loss;

/** A platform's word on why a container went away. */
public final class ContainerExit {
  /** The causes that lead to different endings. */
  public enum Cause {
    /** It used more memory than it had asked for. */
    OUT_OF_MEMORY,
    /** Somebody had its application killed. */
    KILLED_ON_REQUEST,
    /** Its supervisor exited with an error. */
    CRASHED,
    OTHER
  }

  public final Cause cause;

  /**
   * One line for people, which may be empty; for memory, how much was used. Nothing is decided by
   * it.
   */
  public final String detail;

  public ContainerExit(Cause cause, String detail) {
    this.cause = cause;
    this.detail = detail;
  }

  /** Returns an exit that is no fault of the program's and that nobody asked for. */
  public static ContainerExit lost(String detail) {
    return new ContainerExit(Cause.OTHER, detail);
  }
}
