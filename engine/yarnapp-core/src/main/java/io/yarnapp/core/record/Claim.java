package io.yarnapp.core.record;

import io.yarnapp.Channel;
import io.yarnapp.core.Fields;
import java.util.Optional;

/** A supervisor's right to start the program once. */
public final class Claim {
  /** The entry's number. The supervisor's heartbeat is this entry's modification time. */
  final int entry;

  public final int attempt;

  /** The nonce by which a supervisor knows its own claim after an ambiguous error. */
  public final String supervisor;

  public final String container;
  public final String host;

  private final Fields fields;

  Claim(int entry, int attempt, Fields fields) {
    this.entry = entry;
    this.attempt = attempt;
    this.supervisor = fields.text("supervisor");
    this.container = fields.text("container");
    this.host = fields.text("host");
    this.fields = fields;
  }

  /** Returns the offset at which this attempt's output follows that of the earlier ones. */
  public long outputStart(Channel channel) {
    return fields.number(startField(channel));
  }

  /** Returns the checkpoint that this attempt started with. */
  public Optional<String> checkpoint() {
    return fields.optional("checkpoint");
  }

  /** Returns the backend's own name for the work in the container, if it has one. */
  public Optional<String> task() {
    return fields.optional("task");
  }

  static String startField(Channel channel) {
    return AttemptFiles.nameOf(channel) + "Start";
  }
}
