package io.yarnapp.core.store;

import java.util.Arrays;

/** The folders at the top of a store. */
public final class Folders {
  /** One folder for each day, and in that one for each hour. */
  public static final String RUNS = "runs";

  public static final String KEYS = "keys";
  public static final String LIVE = "live";
  public static final String CACHE = "cache";

  /** What a platform needs only while an application lives. */
  public static final String STAGING = "staging";

  public static final String APPLICATIONS = "applications";
  public static final String UPKEEP = "upkeep";
  public static final String POOLS = "pools";

  private Folders() {}

  public static boolean isOurs(String name) {
    return Arrays.asList(RUNS, KEYS, LIVE, CACHE, STAGING, APPLICATIONS, UPKEEP, POOLS)
        .contains(name);
  }
}
