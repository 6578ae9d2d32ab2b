package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How far a program says that it is. It has the same fields in its report and in the record. */
public final class Progress {
  /** What stands until the program has said anything. */
  public static final Progress NONE = new Progress(0, null);

  public final double fraction;
  public final @Nullable String line;

  /** What the supervisor had measured when it saved this. */
  public final @Nullable Usage usage;

  public Progress(double fraction, @Nullable String line) {
    this(fraction, line, null);
  }

  public Progress(double fraction, @Nullable String line, @Nullable Usage usage) {
    this.usage = usage;
    this.fraction = fraction;
    this.line = line;
  }

  /** Reads what {@link #toFields} wrote, among any other fields. */
  public static Progress of(Fields fields) {
    return new Progress(
        Double.parseDouble(fields.optional("progress").orElse("0")),
        fields.optional("line").orElse(null),
        Usage.read(fields).orElse(null));
  }

  public Fields toFields() {
    return (usage == null ? new Fields() : usage.toFields())
        .put("progress", fraction)
        .put("line", line);
  }

  /** Compares only what the program has said. */
  public boolean isSameAs(Progress other) {
    return fraction == other.fraction && Objects.equals(line, other.line);
  }
}
