package io.yarnapp.core;

import org.jspecify.annotations.Nullable;

/** Measures for how long a value has been the same. For one thread at a time. */
public final class UnchangedTimer {
  private final Ticker ticker;
  private @Nullable Object value;
  private long since;

  public UnchangedTimer(Ticker ticker) {
    this.ticker = ticker;
  }

  /** Takes the value as it is now, and returns the milliseconds since it was first seen. */
  public long millis(Object current) {
    if (!current.equals(value)) {
      value = current;
      since = ticker.elapsed();
    }
    return ticker.elapsed() - since;
  }
}
