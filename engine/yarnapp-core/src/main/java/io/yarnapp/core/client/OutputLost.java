package io.yarnapp.core.client;

import io.yarnapp.Channel;
import io.yarnapp.core.record.AttemptFiles;
import java.io.IOException;

/** A stored stream has ended before the length that the record gives for it. */
public final class OutputLost extends IOException {
  private static final long serialVersionUID = 1L;

  OutputLost(Channel channel, long missing) {
    super(
        "the stored "
            + AttemptFiles.nameOf(channel)
            + " lacks "
            + missing
            + " bytes that the program wrote");
  }
}
