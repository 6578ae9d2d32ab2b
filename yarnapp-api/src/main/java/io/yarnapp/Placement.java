package io.yarnapp;

/** Which YARN container a program runs in. */
public enum Placement {
  /** Shared up to a 2 GiB container with no image and no extra resources, else separate. */
  AUTO,
  /**
   * In the ApplicationMaster's container. Fastest, but counts against the queue's share for them.
   */
  SHARED,
  /** In a container of its own, beside a small ApplicationMaster. */
  SEPARATE
}
