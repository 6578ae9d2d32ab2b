package io.yarnapp.core.client;

import io.yarnapp.RunState;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.record.RunRecord;

/** Puts into words the endings that a client stores. */
final class ClientEndings {
  private ClientEndings() {}

  static Ending withoutSecrets(RunRecord run) {
    return Ending.of(
        RunState.FAILED,
        notStarted(run)
            + ": its application is gone, and no client that has its secrets submitted another");
  }

  static Ending cannotStart(RunRecord run, String cause) {
    return Ending.of(RunState.FAILED, notStarted(run) + ": " + cause);
  }

  private static String notStarted(RunRecord run) {
    return run.claims().isEmpty() ? "Nothing started" : "The program could not be started again";
  }

  static Ending neverClaimed(RunRecord run, String diagnostics) {
    // YARN knows a file only by its name in the cache.
    String culprit =
        run.shippedFiles().stream()
            .filter(file -> !file.name.isEmpty() && diagnostics.contains(file.storedName()))
            .map(file -> ", over the shipped \"" + file.name + "\"")
            .findFirst()
            .orElse("");
    return Ending.of(
        RunState.FAILED,
        notStarted(run)
            + ": three applications in a row failed"
            + culprit
            + ". The last: "
            + diagnostics);
  }
}
