package io.yarnapp.core.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.Channel;
import io.yarnapp.core.Fields;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt keeps beside the journal. Only its own supervisor writes these, so one that has
 * been superseded cannot disturb its successor.
 */
public final class AttemptFiles {
  private static final String STOPPED = "stopped";

  private final Store store;
  private final RunRecord run;
  private final String claimEntry;
  private final Claim claim;

  AttemptFiles(Store store, RunRecord run, String claimEntry, Claim claim) {
    this.store = store;
    this.run = run;
    this.claimEntry = claimEntry;
    this.claim = claim;
  }

  /** Shows that the supervisor is alive, in one call to the file system. */
  public void beat(long now) throws IOException {
    store.touch(claimEntry, now);
  }

  /** Returns a number that changes with each {@link #beat}. */
  public long heartbeat() throws IOException {
    return store.stat(claimEntry).map(item -> item.modified).orElse(0L);
  }

  /** Notes that the program has been stopped, and that its supervisor will store no ending. */
  public void markStopped() throws IOException {
    markStopped(store, run.id, claim.attempt);
  }

  /** As the other form, for a process that has not read the journal. */
  public static void markStopped(Store store, String id, int attempt) throws IOException {
    if (!store.stat(path(id, STOPPED, attempt)).isPresent()) {
      store.write(path(id, STOPPED, attempt)).close();
    }
  }

  public boolean markedStopped() throws IOException {
    return store.stat(path(STOPPED)).isPresent();
  }

  public void saveProgress(Progress progress) throws IOException {
    store.replace(path("status"), progress.toFields()::writeTo);
  }

  public Progress progress() throws IOException {
    return Progress.of(Fields.parse(store.read(path("status")).orElse(new byte[0])));
  }

  public void saveCheckpoint(String value) throws IOException {
    store.replace(
        path("checkpoint"), new EntryFormat(run.format, new Fields().put("value", value))::writeTo);
  }

  /** Returns the checkpoint that this attempt saved last, else the one that it started with. */
  public Optional<String> checkpoint() throws IOException {
    return EntryFormat.read(store, path("checkpoint"), Collections.emptySet())
        .map(saved -> saved.fields.optional("value"))
        .orElseGet(claim::checkpoint);
  }

  public Optional<InputStream> readOutput(Channel channel, long offset) throws IOException {
    return store.open(path(nameOf(channel)), offset);
  }

  public long outputLength(Channel channel) throws IOException {
    return store.length(path(nameOf(channel)));
  }

  /** Returns the end of what is stored of standard error; nothing if that cannot be read now. */
  String stderrTail() {
    try {
      long from = Math.max(0, outputLength(Channel.STDERR) - Ending.TAIL_BYTES);
      Optional<InputStream> in = readOutput(Channel.STDERR, from);
      return in.isPresent() ? new String(LocalFiles.drain(in.get()), UTF_8) : "";
    } catch (IOException e) {
      Log.recovered("The ending goes without the end of standard error", e);
      return "";
    }
  }

  /** Opens the output file for its first bytes, or again after a write has failed. */
  public OutputStream writeOutput(Channel channel, boolean again) throws IOException {
    String path = path(nameOf(channel));
    return again && store.stat(path).isPresent() ? store.append(path) : store.write(path);
  }

  /**
   * Returns what the next claim takes over from the attempt before it. Once that is in the journal,
   * a superseded attempt's later writes count for nothing.
   */
  public static Fields handOver(@Nullable AttemptFiles previous) throws IOException {
    Fields fields = new Fields();
    for (Channel channel : Channel.values()) {
      fields.put(
          Claim.startField(channel),
          previous == null
              ? 0
              : previous.claim.outputStart(channel) + previous.outputLength(channel));
    }
    return fields.put("checkpoint", previous == null ? null : previous.checkpoint().orElse(null));
  }

  /** Returns whether a listing of the run's folder lacks bytes that this attempt has stored. */
  boolean isOutputShortIn(List<Store.Item> listing) {
    for (Channel channel : Channel.values()) {
      String name = fileName(nameOf(channel), claim.attempt);
      long size =
          listing.stream()
              .filter(item -> item.name.equals(name))
              .mapToLong(item -> item.size)
              .sum();
      if (size < run.closedOutputBytes(claim, channel)) {
        return true;
      }
    }
    return false;
  }

  /** Returns a stream's name in files and messages. */
  public static String nameOf(Channel channel) {
    return channel.name().toLowerCase(Locale.ROOT);
  }

  private String path(String name) {
    return path(run.id, name, claim.attempt);
  }

  private static String path(String id, String name, int attempt) {
    return RunIds.folder(id) + "/" + fileName(name, attempt);
  }

  private static String fileName(String name, int attempt) {
    return name + "-" + attempt;
  }
}
