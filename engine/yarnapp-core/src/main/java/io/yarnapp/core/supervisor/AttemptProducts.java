package io.yarnapp.core.supervisor;

import io.yarnapp.AppSpec;
import io.yarnapp.RunState;
import io.yarnapp.core.Log;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Retry;
import io.yarnapp.core.Texts;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.files.CollectedFiles;
import io.yarnapp.core.process.AttemptFolder;
import io.yarnapp.core.process.Executables;
import io.yarnapp.core.program.ResultsFile;
import io.yarnapp.core.record.AttemptFiles;
import io.yarnapp.core.record.Claim;
import io.yarnapp.core.record.Journal;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Takes what a program has left in its folder. An attempt has succeeded only if the caller can have
 * all of that.
 */
final class AttemptProducts {
  private final Journal journal;
  private final Claim claim;
  private final AttemptFolder folder;

  AttemptProducts(Journal journal, Claim claim, Path folder) {
    this.journal = journal;
    this.claim = claim;
    this.folder = new AttemptFolder(folder);
  }

  /**
   * Returns the ending with the results of the file, once the collected files are stored. Waits out
   * any outage.
   */
  Ending addTo(Ending ending) throws InterruptedException {
    AppSpec spec = journal.known().spec();
    Ending full = ending;
    if (spec.isCommand() && ending.state() == RunState.FAILED) {
      full = Executables.lineEndingAdvice(spec, folder.work()).map(ending::noting).orElse(ending);
    }
    try {
      full = full.withResults(ResultsFile.read(folder.results(), ending.results()));
    } catch (Refusal e) {
      full = lacking(full, "results cannot be read from $YARNAPP_RESULTS", e);
    }
    try {
      return spec.collect().isEmpty()
          ? full
          : full.withCollectedBytes(store(new CollectedFiles(folder.work(), spec.collect())));
    } catch (IOException | Refusal e) {
      discardCollected();
      return lacking(full, "files cannot be collected", e);
    }
  }

  private long store(CollectedFiles collected) throws IOException, InterruptedException {
    AttemptFiles files = journal.files(claim);
    return collected.isEmpty()
        ? 0
        : Retry.call(
            Ticker.SYSTEM,
            again -> files.saveCollected(collected::writeTar, again),
            (error, first) -> {
              Log.warn("Cannot store the collected files", error);
              return !files.isLasting(error) && journal.known().isOpen(claim);
            });
  }

  /** Under a quota, a part of them could leave no room for the outcome. */
  private void discardCollected() {
    try {
      journal.files(claim).discardCollected();
    } catch (IOException e) {
      Log.recovered("A part of the collected files stays until the run is cleaned", e);
    }
  }

  private static Ending lacking(Ending ending, String what, Exception cause) {
    String problem = what + ": " + Texts.cause(cause);
    return ending.state() == RunState.SUCCEEDED
        ? ending
            .withState(RunState.FAILED)
            .withMessage("The program exited with code 0, but its " + problem)
        : ending.noting("Its " + problem);
  }
}
