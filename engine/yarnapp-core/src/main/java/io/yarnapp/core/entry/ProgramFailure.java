package io.yarnapp.core.entry;

import io.yarnapp.Outcome;
import io.yarnapp.core.Fields;
import java.util.Optional;

/** An exception that a program threw. */
public final class ProgramFailure implements Outcome.Failure {
  private final String className;
  private final String message;
  private final String stackTrace;

  /** The first line of the last of its causes; empty if it has none. */
  public final String rootCause;

  public ProgramFailure(String className, String message, String stackTrace, String rootCause) {
    this.rootCause = rootCause;
    this.className = className;
    this.message = message;
    this.stackTrace = stackTrace;
  }

  /** Reads what {@link #toFields} wrote, if it is among these fields. */
  public static Optional<ProgramFailure> read(Fields fields) {
    return fields
        .optional("failure.class")
        .map(name ->
            new ProgramFailure(
                name,
                fields.text("failure.message"),
                fields.text("failure.trace"),
                fields.optional("failure.cause").orElse("")));
  }

  public Fields toFields() {
    return new Fields()
        .put("failure.class", className)
        .put("failure.message", message)
        .put("failure.trace", stackTrace)
        .put("failure.cause", rootCause.isEmpty() ? null : rootCause);
  }

  @Override
  public String className() {
    return className;
  }

  @Override
  public String message() {
    return message;
  }

  @Override
  public String stackTrace() {
    return stackTrace;
  }

  @Override
  public String toString() {
    return className + (message.isEmpty() ? "" : ": " + message);
  }
}
