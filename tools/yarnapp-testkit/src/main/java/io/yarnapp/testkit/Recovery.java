package io.yarnapp.testkit;

/** What a ResourceManager remembers after a restart. */
public enum Recovery {
  /** Nothing: Hadoop's default. */
  OFF,
  /** Its applications, whose containers it kills before it starts new attempts. */
  APPLICATIONS,
  /** Its applications and their containers, which keep running. */
  WORK_PRESERVING
}
