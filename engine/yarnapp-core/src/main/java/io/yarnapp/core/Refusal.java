package io.yarnapp.core;

import io.yarnapp.YarnAppException;

/** Something was turned down for a stated reason, and is certain to have had no effect. */
public final class Refusal extends YarnAppException {
  private static final long serialVersionUID = 1L;

  /** The reason completes "Cannot launch NAME: ". */
  public Refusal(String reason) {
    super(reason);
  }

  public Refusal(String reason, Throwable cause) {
    super(reason, cause);
  }
}
