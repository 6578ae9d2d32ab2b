package io.yarnapp;

/**
 * What a launch does when its key's run has ended. If a choice asks for a new run while the last
 * attempt may be alive, the launch fails until that is known to have stopped, or until {@link
 * Launcher#release} frees the key.
 */
public enum Rerun {
  /** Returns the stored outcome. */
  NEVER,
  /**
   * Starts the key's next run unless the last one succeeded. Of instances that start apart, it
   * repeats only those that did not succeed.
   */
  FAILED,
  /** Starts the key's next run, after a success too. */
  FINISHED
}
