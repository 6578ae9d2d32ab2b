package io.yarnapp.core.entry;

import io.yarnapp.YarnAppException;
import org.jspecify.annotations.Nullable;

/** A run's record is damaged, is missing, or has a newer format. Other runs are not affected. */
public final class UnreadableRecord extends YarnAppException {
  private static final long serialVersionUID = 1L;

  /** Whether a later version of yarnapp could read it. */
  public final boolean newer;

  public UnreadableRecord(String location, String reason, boolean newer) {
    super("Cannot read the run record " + location + ": " + reason);
    this.newer = newer;
  }

  public static UnreadableRecord damaged(String location, @Nullable String how) {
    return new UnreadableRecord(location, "it is damaged: " + how, false);
  }
}
