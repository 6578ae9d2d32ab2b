package io.yarnapp.core.pool;

import io.yarnapp.core.store.Store;
import java.time.Duration;
import java.util.List;

/** What one listing of a pool's folder says. Each fact is the name of an empty folder. */
final class PoolState {
  static final String DEFINITION = "definition";
  static final String OPEN = "open";

  private static final String MASTER = "master";
  private static final String SIZE = "size";

  boolean exists;

  /** Whether it takes runs. */
  boolean open;

  /** The number of its latest master; 0 before the first has started. */
  int master;

  String masterHint = "";
  PoolSize size = PoolSize.DEFAULT;

  /** Counts the changes of its size. */
  int sizeVersion;

  PoolState(List<Store.Item> listing) {
    for (Store.Item item : listing) {
      String[] parts = item.name.split("@", -1);
      exists |= item.name.equals(DEFINITION);
      open |= item.name.equals(OPEN);
      if (parts[0].equals(MASTER) && Integer.parseInt(parts[1]) >= master) {
        master = Integer.parseInt(parts[1]);
        masterHint = parts[2];
      } else if (parts[0].equals(SIZE) && Integer.parseInt(parts[1]) >= sizeVersion) {
        sizeVersion = Integer.parseInt(parts[1]);
        size =
            new PoolSize(
                Integer.parseInt(parts[2]),
                Duration.ofMillis(Long.parseLong(parts[3])),
                Boolean.parseBoolean(parts[4]));
      }
    }
    open &= exists;
  }

  /**
   * Says why a pool has fewer workers than it wants; empty if it has them all.
   *
   * @param runs how many it has, running or waiting
   * @param platformsWord why its application waits, which matters until it has a worker
   */
  String shortfall(int workers, int runs, String platformsWord) {
    int wanted = open && size.warm ? size.workers : Math.min(size.workers, runs);
    if (workers >= wanted) {
      return "";
    }
    return "The pool has "
        + workers
        + " of the "
        + wanted
        + " workers that it wants. "
        + (workers == 0 && !platformsWord.isEmpty()
            ? platformsWord
            : "The others are starting, or its queue has no room for them");
  }

  static String ofMaster(int number, String hint) {
    return MASTER + "@" + number + "@" + hint;
  }

  static String ofSize(int version, PoolSize size) {
    return SIZE
        + "@"
        + version
        + "@"
        + size.workers
        + "@"
        + size.idleTimeout.toMillis()
        + "@"
        + size.warm;
  }
}
