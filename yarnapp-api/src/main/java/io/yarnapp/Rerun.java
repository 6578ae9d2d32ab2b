package io.yarnapp;

/**
 * What a launch does when its key's run has ended. No choice starts a run beside one that may still
 * be going (see {@link Outcome#stopped}).
 */
public enum Rerun {
  /** Returns the stored outcome. */
  NEVER,
  /** Starts the key's next run unless the last one succeeded. */
  FAILED,
  /** Starts the key's next run, after a success too. */
  FINISHED
}
