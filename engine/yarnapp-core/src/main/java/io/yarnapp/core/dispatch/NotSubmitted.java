package io.yarnapp.core.dispatch;

import java.io.IOException;

/** An outage kept a submission from being sent, so the same one can be sent later. */
public final class NotSubmitted extends IOException {
  private static final long serialVersionUID = 1L;

  public NotSubmitted(String message, Throwable cause) {
    super(message, cause);
  }
}
