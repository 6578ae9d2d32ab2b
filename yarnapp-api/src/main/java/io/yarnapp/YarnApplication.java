package io.yarnapp;

/**
 * A program. yarnapp creates it through its no-argument constructor, in a JVM of its own on a node
 * of the cluster (on {@code local}, perhaps in the caller's), and starts it at most once unless its
 * {@link AppSpec} allows retries or restarts.
 */
public interface YarnApplication {
  /** Called once, before {@link #execute}. */
  default void setContext(AppContext context) {}

  /**
   * Does the work. An exception fails the run at once. After a normal return the program is over
   * when its last non-daemon thread is, as under {@code java}.
   */
  void execute(String... args) throws Exception;
}
