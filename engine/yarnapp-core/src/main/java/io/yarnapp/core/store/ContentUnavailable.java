package io.yarnapp.core.store;

import java.io.IOException;

/**
 * A file exists, but none of the machines that hold its bytes has answered for so long that they
 * may be gone.
 */
public final class ContentUnavailable extends IOException {
  private static final long serialVersionUID = 1L;

  public ContentUnavailable(String message, Throwable cause) {
    super(message, cause);
  }
}
