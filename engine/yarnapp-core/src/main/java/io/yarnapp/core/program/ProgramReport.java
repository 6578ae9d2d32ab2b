package io.yarnapp.core.program;

import io.yarnapp.core.Fields;
import io.yarnapp.core.entry.ProgramFailure;
import io.yarnapp.core.entry.Progress;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a Java program has told its supervisor so far. */
public final class ProgramReport {
  /** What stands until the program has said anything. */
  public static final ProgramReport NONE = new ProgramReport(new Fields());

  public final Progress progress;
  public final Map<String, String> results;
  public final @Nullable ProgramFailure failure;

  /** Why the program could not be run as it was shipped. */
  public final @Nullable String problem;

  ProgramReport(Fields fields) {
    progress = Progress.of(fields);
    results = fields.map("result");
    failure = ProgramFailure.read(fields).orElse(null);
    problem = fields.optional("problem").orElse(null);
  }

  static Fields toFields(
      Progress progress,
      Map<String, String> results,
      @Nullable ProgramFailure failure,
      @Nullable String problem) {
    Fields fields = progress.toFields().putMap("result", results).put("problem", problem);
    return failure == null ? fields : fields.putAll(failure.toFields());
  }
}
