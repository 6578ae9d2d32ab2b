package io.yarnapp.core.reader;

import io.yarnapp.Channel;
import io.yarnapp.core.Texts;
import java.io.IOException;

/** A stored stream has ended before the length that the record gives for it. */
public final class OutputLost extends IOException {
  private static final long serialVersionUID = 1L;

  OutputLost(Channel channel, long missing) {
    super(
        "the stored "
            + Texts.nameOf(channel)
            + " lacks "
            + missing
            + " bytes that the program wrote");
  }
}
