package io.yarnapp.soak;

/** How hard a soak drives one way. */
final class Pace {
  private static final Pace SLOW = new Pace(4, 4000, 2, 1);
  private static final Pace WITH_INSTANCES = new Pace(2, 2000, 2, 1);

  /**
   * Three times its workers, so that it always has a backlog. Its containers are then left alone
   * for long enough to show a leak.
   */
  private static final Pace POOLED = new Pace(24, 50, 250, 0.6);

  final int atOnce;
  final int longestWorkMillis;
  final int runsPerFault;

  /** The share of the runs after which only clients are killed. */
  final double clusterFaultsEnd;

  private Pace(int atOnce, int longestWorkMillis, int runsPerFault, double clusterFaultsEnd) {
    this.atOnce = atOnce;
    this.longestWorkMillis = longestWorkMillis;
    this.runsPerFault = runsPerFault;
    this.clusterFaultsEnd = clusterFaultsEnd;
  }

  static Pace of(String way) {
    return way.equals(Client.POOL) ? POOLED : way.equals(Client.INSTANCES) ? WITH_INSTANCES : SLOW;
  }

  boolean hasInstances() {
    return this == WITH_INSTANCES;
  }
}
