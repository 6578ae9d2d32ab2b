package io.yarnapp;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A launch failed. Check {@link #mayHaveStarted} before launching again without a key. */
public final class LaunchException extends YarnAppException {
  private static final long serialVersionUID = 1L;

  private final @Nullable String runId;

  /** Creates one; the run id is given only if that run may have started. */
  public LaunchException(String message, @Nullable String runId, @Nullable Throwable cause) {
    super(message, cause);
    this.runId = runId;
  }

  /** Returns false if this launch is certain to have started nothing. */
  public boolean mayHaveStarted() {
    return runId != null;
  }

  /** Returns the run to attach to or cancel, if it may have started. */
  public Optional<String> runId() {
    return Optional.ofNullable(runId);
  }
}
