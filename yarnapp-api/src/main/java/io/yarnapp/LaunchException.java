package io.yarnapp;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A launch failed. Check {@link #mayHaveStarted} before launching again without a key. */
public final class LaunchException extends YarnAppException {
  private static final long serialVersionUID = 1L;

  private final boolean mayHaveStarted;
  private final @Nullable String runId;

  /** Creates one; a run id is given only if that run may have started. */
  public LaunchException(
      String message, boolean mayHaveStarted, @Nullable String runId, @Nullable Throwable cause) {
    super(message, cause);
    this.mayHaveStarted = mayHaveStarted;
    this.runId = runId;
  }

  /**
   * Returns false if this launch is certain to have started nothing. It is also true if an earlier
   * launch's run may be going: the key could not be read, or its last attempt may be alive.
   */
  public boolean mayHaveStarted() {
    return mayHaveStarted;
  }

  /** Returns the run to attach to or cancel, if this launch made one that may have started. */
  public Optional<String> runId() {
    return Optional.ofNullable(runId);
  }
}
