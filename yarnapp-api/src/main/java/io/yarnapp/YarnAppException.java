package io.yarnapp;

import org.jspecify.annotations.Nullable;

/**
 * yarnapp could not do what was asked. The message names the cause. A program that fails gives an
 * {@link Outcome} instead.
 */
public class YarnAppException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates one with a message for the user. */
  public YarnAppException(String message) {
    super(message);
  }

  /** Creates one with a message for the user and the error behind it. */
  public YarnAppException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
