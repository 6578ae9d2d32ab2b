package io.yarnapp.core.files;

import io.yarnapp.core.Ticker;
import io.yarnapp.core.UnchangedTimer;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files that a launcher has found in the cache. They are there for as long as its folder has
 * the same modification time, so a launch with hundreds of them asks once.
 */
final class CacheMemory {
  /** File systems stamp coarsely: a change this soon after another may leave the time as it was. */
  private static final long SETTLE_MILLIS = 50;

  /** A file's use is noted only when it is asked for. */
  private static final long KEPT_MILLIS = 600_000;

  private final Ticker ticker;
  private final UnchangedTimer folder;
  private Set<String> names = new HashSet<>();
  private long forgetAt = Long.MIN_VALUE;

  CacheMemory(Ticker ticker) {
    this.ticker = ticker;
    this.folder = new UnchangedTimer(ticker);
  }

  /** Takes the folder's time as it was just read. The caller adds the names that it then finds. */
  synchronized Set<String> namesAt(long modified) {
    if (folder.millis(modified) < SETTLE_MILLIS) {
      forgetAt = Long.MIN_VALUE;
      return new HashSet<>();
    }
    if (ticker.elapsed() >= forgetAt) {
      names = ConcurrentHashMap.newKeySet();
      forgetAt = ticker.elapsed() + KEPT_MILLIS;
    }
    return names;
  }
}
