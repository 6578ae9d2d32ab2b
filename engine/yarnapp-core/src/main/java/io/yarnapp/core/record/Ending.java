package io.yarnapp.core.record;

import io.yarnapp.Channel;
import io.yarnapp.RunState;
import io.yarnapp.core.Fields;

/** How an attempt or a run ended. Immutable. */
public final class Ending {
  /** How much of standard error an ending keeps. */
  public static final int TAIL_BYTES = 4096;

  private final Fields fields;

  Ending(Fields fields) {
    this.fields = fields;
  }

  /** An ending after which the program is known not to be running. */
  public static Ending of(RunState state, String message) {
    return new Ending(
        new Fields()
            .put("state", state)
            .put("message", message)
            .put("stopped", true)
            .put("output", OutputState.COMPLETE));
  }

  /** The cluster turned the run down, so its key is free for the next launch. */
  static Ending refused(String message) {
    return of(RunState.FAILED, message).with("refused", true);
  }

  /** Returns a copy with the program's exit code. */
  public Ending exitCode(int code) {
    return with("exitCode", code);
  }

  /** Returns a copy that says whether the program is known to have stopped. */
  public Ending stopped(boolean known) {
    return with("stopped", known);
  }

  /** Returns a copy for an attempt whose supervisor went away, with or without word of a stop. */
  public Ending abandoned(boolean markedStopped) {
    return stopped(markedStopped).output(OutputState.UNFINISHED);
  }

  /** Returns a copy with one more sentence in its message. */
  public Ending noting(String sentence) {
    return with("message", message() + ". " + sentence);
  }

  /** Returns a copy that says how much of the attempt's output is in the record. */
  public Ending output(OutputState state) {
    return with("output", state);
  }

  /** Returns a copy that says how long one of the attempt's stored streams is. */
  public Ending outputBytes(Channel channel, long length) {
    return with(bytesField(channel), length);
  }

  /** Returns a copy with the end of standard error. */
  public Ending stderrTail(String text) {
    return with("stderrTail", text);
  }

  /** Returns a copy with the results and the exception in a program's report. */
  public Ending reported(Fields report) {
    return new Ending(
        toFields().putMap("result", report.map("result")).putMap("failure", report.map("failure")));
  }

  public RunState state() {
    return RunState.valueOf(fields.text("state"));
  }

  public String message() {
    return fields.text("message");
  }

  public boolean isStopped() {
    return fields.flag("stopped");
  }

  OutputState output() {
    return fields
        .optional("output")
        .map(OutputState::valueOf)
        .orElseGet(() -> OutputState.ofFormat1(message(), state()));
  }

  /** Returns how long a stored stream has to be; 0 if that is not known. */
  long outputBytes(Channel channel) {
    return fields.optional(bytesField(channel)).map(Long::valueOf).orElse(0L);
  }

  private static String bytesField(Channel channel) {
    return AttemptFiles.nameOf(channel) + "Bytes";
  }

  Ending with(String field, Object value) {
    return new Ending(toFields().put(field, value));
  }

  Fields toFields() {
    return new Fields().putAll(fields);
  }
}
