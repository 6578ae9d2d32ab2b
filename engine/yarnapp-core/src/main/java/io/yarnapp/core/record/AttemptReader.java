package io.yarnapp.core.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.Channel;
import io.yarnapp.core.Fields;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.CheckpointFile;
import io.yarnapp.core.entry.Ending;
import io.yarnapp.core.entry.ImmutableClaimEntry;
import io.yarnapp.core.entry.Progress;
import io.yarnapp.core.store.ContentUnavailable;
import io.yarnapp.core.store.ReadableStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Reads what an attempt keeps beside the journal. */
public class AttemptReader {
  static final String STOPPED = "stopped";
  static final String STATUS = "status";
  static final String CHECKPOINT = "checkpoint";
  static final String COLLECTED = "collected";

  private final ReadableStore store;
  private final String id;
  private final Claim claim;

  AttemptReader(ReadableStore store, String id, Claim claim) {
    this.store = store;
    this.id = id;
    this.claim = claim;
  }

  /** Returns a number that changes with each of the supervisor's heartbeats. */
  public final long heartbeat() throws IOException {
    return store.stat(claimPath()).map(item -> item.modified).orElse(0L);
  }

  /** Returns whether the node has left word that it stopped the program. */
  public final boolean markedStopped() throws IOException {
    return store.stat(path(STOPPED)).isPresent();
  }

  public final Progress progress() throws IOException {
    return Progress.of(Fields.parse(store.read(path(STATUS)).orElse(new byte[0])));
  }

  /** Returns the checkpoint that this attempt saved last, else the one that it started with. */
  public final Optional<String> checkpoint() throws IOException {
    Optional<String> saved = CheckpointFile.read(store, path(CHECKPOINT));
    return saved.isPresent() ? saved : claim.entry.checkpoint();
  }

  public final Optional<InputStream> readOutput(Channel channel, long offset) throws IOException {
    return store.open(path(Texts.nameOf(channel)), offset);
  }

  /**
   * Opens the tar of the collected files, which must have the length that the attempt's ending
   * gives.
   */
  public final InputStream readCollected(long length) throws IOException {
    Optional<InputStream> in =
        store.length(path(COLLECTED)) == length ? store.open(path(COLLECTED), 0) : Optional.empty();
    return in.orElseThrow(() ->
        new FileNotFoundException(
            store.locate(path(COLLECTED)) + " has been removed or cut short"));
  }

  public final long outputLength(Channel channel) throws IOException {
    return store.length(path(Texts.nameOf(channel)));
  }

  /** Returns the end of what is stored of standard error; nothing if that cannot be read now. */
  public final String stderrTail() {
    try {
      long from = Math.max(0, outputLength(Channel.STDERR) - Ending.TAIL_BYTES);
      Optional<InputStream> in = readOutput(Channel.STDERR, from);
      return in.isPresent() ? new String(LocalFiles.drain(in.get()), UTF_8) : "";
    } catch (IOException e) {
      Log.recovered("The ending goes without the end of standard error", e);
      return "";
    }
  }

  /**
   * Begins the next claim with what it takes over from the run's last attempt, if there was one.
   */
  public static ImmutableClaimEntry.Builder nextClaim(JournalReader journal, RunRecord run)
      throws IOException {
    ImmutableClaimEntry.Builder next = ImmutableClaimEntry.builder();
    AttemptReader last = run.lastClaim().map(journal::files).orElse(null);
    for (Channel channel : Channel.values()) {
      long start = last == null ? 0 : last.claim.outputStart(channel);
      try {
        start += last == null ? 0 : last.outputLength(channel);
      } catch (ContentUnavailable e) {
        Log.warn("The next attempt goes ahead without the last one's output", e);
        next.addLostOutputs(channel);
      }
      next.putOutputStarts(channel, start);
    }
    return next.checkpoint(last == null ? Optional.empty() : last.checkpoint());
  }

  final String claimPath() {
    return JournalReader.entryPath(id, claim.number);
  }

  final String path(String name) {
    return path(id, name, claim.attempt);
  }

  static String path(String id, String name, int attempt) {
    return RunIds.folder(id) + "/" + fileName(name, attempt);
  }

  static String fileName(String name, int attempt) {
    return name + "-" + attempt;
  }
}
