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
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt keeps beside the journal. Only its own supervisor writes these, so one that has
 * been superseded cannot disturb its successor.
 */
public final class AttemptFiles {
  private final Store store;
  private final String folder;
  private final String claimEntry;
  private final Claim claim;

  AttemptFiles(Store store, String folder, String claimEntry, Claim claim) {
    this.store = store;
    this.folder = folder;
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

  /** Notes that the supervisor has killed the program and will store no ending. */
  public void markStopped() throws IOException {
    store.write(path("stopped")).close();
  }

  public boolean markedStopped() throws IOException {
    return store.stat(path("stopped")).isPresent();
  }

  public void saveProgress(Progress progress) throws IOException {
    store.replace(path("status"), progress.toFields().toBytes());
  }

  public Progress progress() throws IOException {
    return Progress.of(Fields.parse(store.read(path("status")).orElse(new byte[0])));
  }

  public void saveCheckpoint(String value) throws IOException {
    store.replace(path("checkpoint"), EntryFormat.write(new Fields().put("value", value)));
  }

  /** Returns the checkpoint that this attempt saved last, else the one that it started with. */
  public Optional<String> checkpoint() throws IOException {
    Optional<byte[]> saved = store.read(path("checkpoint"));
    return saved.isPresent()
        ? EntryFormat.read(saved.get(), store.locate(path("checkpoint"))).optional("value")
        : claim.checkpoint();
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

  static String nameOf(Channel channel) {
    return channel.name().toLowerCase(Locale.ROOT);
  }

  private String path(String name) {
    return folder + "/" + name + "-" + claim.attempt;
  }
}
