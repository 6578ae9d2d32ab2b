package io.yarnapp.core.output;

import java.util.concurrent.Semaphore;

/** How much of the node's disk an attempt's two streams may hold together, in whole segments. */
final class SpoolRoom {
  final int segmentBytes;
  private final Semaphore segments;

  SpoolRoom(int segments, int segmentBytes) {
    this.segments = new Semaphore(segments, true);
    this.segmentBytes = segmentBytes;
  }

  /** Waits for room. An interrupt is the program's own business, and must not cost it output. */
  void takeSegment() {

    segments.acquireUninterruptibly();
  }

  void freeSegment() {
    segments.release();
  }

  boolean isAwaited() {
    return segments.hasQueuedThreads();
  }
}
