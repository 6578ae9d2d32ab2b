package io.yarnapp.core.reader;

import io.yarnapp.RunState;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.files.FetchedFiles;
import io.yarnapp.core.record.InstanceReader;
import io.yarnapp.core.record.JournalReader;
import io.yarnapp.core.record.RunRecord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Brings back the files that a run's last attempt has collected. */
public final class CollectedReader {
  private CollectedReader() {}

  /**
   * Of a run with instances, it takes those of each that has stored any. Those that have not have
   * not succeeded.
   */
  public static List<Path> fetch(JournalReader journal, Path folder) throws IOException {
    RunRecord run = journal.read();
    String obstacle = obstacle(run);
    if (obstacle != null) {
      throw new Refusal("Cannot fetch the files of the run " + run.runId() + ": " + obstacle);
    }
    // The folder itself may be a link.
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (!run.hasInstances()) {
      return unpack(journal, folder);
    }
    InstanceReader instances = journal.instances();

    List<Path> files = new ArrayList<>();
    for (int number : instances.recorded().stream().toArray()) {
      JournalReader instance = instances.open(number);
      Path own = folder.resolve(Integer.toString(number));
      if (instance.known().state() == RunState.SUCCEEDED
          && !instance.known().lastEnding().get().collectedBytes().isPresent()) {
        throw new Refusal(
            "Cannot fetch the files of the run "
                + run.id()
                + ": instance "
                + number
                + " succeeded in the run "
                + instance.known().runId()
                + ", which collected none");
      } else if (lengthIn(instance.known()) > 0) {
        files.addAll(
            unpack(
                instance,
                Files.isDirectory(own, LinkOption.NOFOLLOW_LINKS)
                    ? own
                    : Files.createDirectory(own)));
      }
    }
    return files;
  }

  private static long lengthIn(RunRecord run) {
    return run.lastEnding().map(last -> last.collectedBytes().orElse(0)).orElse(0L);
  }

  private static List<Path> unpack(JournalReader journal, Path folder) throws IOException {
    Optional<InputStream> found = openTar(journal);
    if (!found.isPresent()) {
      return Collections.emptyList();
    }
    try (InputStream tar = found.get()) {
      return FetchedFiles.unpack(tar, folder);
    }
  }

  /** Opens the tar of one program's last attempt, if that has ended and stored any file. */
  public static Optional<InputStream> openTar(JournalReader journal) throws IOException {
    RunRecord run = journal.known();
    long length = run.openClaim().isPresent() ? 0 : lengthIn(run);
    return length == 0
        ? Optional.empty()
        : Optional.of(journal.files(run.lastClaim().get()).readCollected(length));
  }

  private static @Nullable String obstacle(RunRecord run) {
    if (run.spec().collect().isEmpty()) {
      return "its spec collects none; launch it with collect() or --collect";
    }
    if (!run.finished()) {
      return "it is still " + run.state();
    }
    if (run.claims().isEmpty() && (!run.hasInstances() || run.inheritance().runs().isEmpty())) {
      return "its program never started";
    } else if (run.hasInstances()) {
      return null;
    }
    Ending last = run.lastEnding().get();
    return last.collectedBytes().isPresent()
        ? null
        : "its last attempt stored none. " + last.message();
  }
}
