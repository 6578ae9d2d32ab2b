package io.yarnapp.core.entry;

import io.yarnapp.core.Fields;
import io.yarnapp.core.store.ReadableStore;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** An entry as its file holds it. */
public final class StoredEntry {
  /** The format in which new runs are written. */
  public static final int NEWEST_FORMAT = 2;

  public final int format;

  /** When it was written, by its writer's clock; for the first entry, when the launch began. */
  public final long time;

  public final Entry entry;

  public StoredEntry(int format, long time, Entry entry) {
    this.format = format;
    this.time = time;
    this.entry = entry;
  }

  public void writeTo(OutputStream out) throws IOException {
    new ChecksummedFile(format, entry.toFields().put("type", entry.type()).put("time", time))
        .writeTo(out);
  }

  /**
   * Reads a journal's first entry, if it exists. A brief one has no arguments, environment, JVM
   * options or settings.
   */
  public static Optional<StoredEntry> readFirst(ReadableStore store, String path, boolean brief)
      throws IOException {
    return read(store, path, brief ? SpecFields.BULK : Collections.emptySet(), LaunchEntry::read);
  }

  /** Reads any other entry, if it exists. */
  public static Optional<StoredEntry> readLater(ReadableStore store, String path)
      throws IOException {
    return read(store, path, Collections.emptySet(), StoredEntry::decode);
  }

  private static Optional<StoredEntry> read(
      ReadableStore store, String path, Set<String> skipped, Function<Fields, Entry> decoder)
      throws IOException {
    try {
      return ChecksummedFile.read(store, path, skipped)
          .map(file ->
              new StoredEntry(
                  file.version, file.fields.number("time"), decoder.apply(file.fields)));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw UnreadableRecord.damaged(store.locate(path), e.getMessage());
    }
  }

  private static Entry decode(Fields fields) {
    String type = fields.text("type");
    switch (type) {
      case ResubmissionEntry.TYPE:
        return new ResubmissionEntry(fields);
      case ClaimEntry.TYPE:
        return ClaimEntry.read(fields);
      case AttemptEndEntry.TYPE:
        return new AttemptEndEntry(Ending.read(fields));
      case CancelEntry.TYPE:
        return CancelEntry.read(fields);
      case OutcomeEntry.TYPE:
        return OutcomeEntry.read(fields);
      default:
        throw new IllegalArgumentException("the entry type " + type + " is unknown");
    }
  }
}
