package io.yarnapp.core.record;

import io.yarnapp.Channel;
import io.yarnapp.core.entry.ClaimEntry;

/** A {@link ClaimEntry} at its place in a journal. */
public final class Claim {
  /** Stands for the supervisor of a claim that is written only so that no real one can be. */
  static final String NOBODY = "nobody";

  /** The entry's number. The supervisor's heartbeat is this entry's modification time. */
  final int number;

  public final int attempt;
  public final ClaimEntry entry;

  /** When it was written, by its supervisor's clock. */
  public final long time;

  public final String application;

  Claim(int number, int attempt, ClaimEntry entry, long time, String application) {
    this.time = time;
    this.application = application;
    this.number = number;
    this.attempt = attempt;
    this.entry = entry;
  }

  /** Returns the offset at which this attempt's output follows that of the earlier ones. */
  public long outputStart(Channel channel) {
    return entry.outputStarts().getOrDefault(channel, 0L);
  }

  /**
   * Returns whether it only keeps an instance from starting in an attempt of its group that is
   * being stopped.
   */
  public boolean isFence() {
    return entry.supervisor().equals(NOBODY);
  }
}
