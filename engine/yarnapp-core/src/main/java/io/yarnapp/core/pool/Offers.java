package io.yarnapp.core.pool;

import io.yarnapp.core.record.RunIds;
import io.yarnapp.core.record.RunRecord;
import java.util.Arrays;

/**
 * The names of offers. One is a run's id, then {@code +} if the run has instances, then {@code
 * .sealed} if it has secrets. A worker may also be given the id of one instance.
 */
final class Offers {
  private static final String ARRAY = "+";
  private static final String SEALED = ".sealed";

  private Offers() {}

  static String of(RunRecord run) {
    return run.runId()
        + (run.spec().hasInstances() ? ARRAY : "")
        + (run.secretNames().all().isEmpty() ? "" : SEALED);
  }

  /** Returns whether a name is one that {@link #of} gives. */
  static boolean isOfWholeRun(String name) {
    String run = RunIds.runIn(name);
    return RunIds.isId(run)
        && Arrays.asList("", ARRAY, SEALED, ARRAY + SEALED).contains(name.substring(run.length()));
  }

  static boolean isSealed(String offer) {
    return offer.endsWith(SEALED);
  }

  static boolean isArray(String offer) {
    return offer.startsWith(ARRAY, RunIds.runIn(offer).length());
  }

  static boolean isInstance(String offer) {
    return RunIds.instanceIn(offer).isPresent();
  }
}
