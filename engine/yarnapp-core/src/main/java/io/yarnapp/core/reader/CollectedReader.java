package io.yarnapp.core.reader;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.files.FetchedFiles;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings back the files that a run's last attempt has collected. */
public final class CollectedReader {
  private CollectedReader() {}

  public static List<Path> fetch(JournalReader journal, Path folder) throws IOException {
    RunRecord run = journal.read();
    String obstacle = obstacle(run);
    if (obstacle != null) {
      throw new Refusal("Cannot fetch the files of the run " + run.id() + ": " + obstacle);
    }
    // The folder itself may be a link.
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    long length = run.lastEnding().get().collectedBytes().getAsLong();
    if (length == 0) {
      return Collections.emptyList();
    }
    try (InputStream tar = journal.files(run.lastClaim().get()).readCollected(length)) {
      return FetchedFiles.unpack(tar, folder);
    }
  }

  private static @Nullable String obstacle(RunRecord run) {
    if (run.spec().collect().isEmpty()) {
      return "its spec collects none; launch it with collect() or --collect";
    }
    if (!run.finished()) {
      return "it is still " + run.state();
    }
    if (run.claims().isEmpty()) {
      return "its program never started";
    }
    Ending last = run.lastEnding().get();
    return last.collectedBytes().isPresent()
        ? null
        : "its last attempt stored none. " + last.message();
  }
}
