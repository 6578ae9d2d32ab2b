package io.yarnapp.core.output;

import static java.util.Objects.requireNonNull;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The part of a stream that is on the node's disk. One thread adds to it and another frees it. */
final class SpoolFiles {
  private final Path prefix;
  private final SpoolRoom room;

  /** Kept open, because a NodeManager may remove the files of a container that lives on. */
  private final NavigableMap<Long, RandomAccessFile> readers = new TreeMap<>();

  private @Nullable OutputStream writer;
  private final AtomicLong length = new AtomicLong();
  private boolean discarded;

  SpoolFiles(Path prefix, SpoolRoom room) {
    this.prefix = prefix;
    this.room = room;
  }

  /** Returns how many bytes were ever added. */
  long length() {
    return length.get();
  }

  /** Adds as much as fits into one segment, waiting for room, and returns how much that was. */
  int add(byte[] bytes, int offset, int most) throws IOException {
    int used = (int) (length() % room.segmentBytes);
    if (used == 0) {
      closeWriter();
      room.takeSegment();
      writer = openSegment(length() / room.segmentBytes);
    }
    int count = Math.min(most, room.segmentBytes - used);
    requireNonNull(writer).write(bytes, offset, count);
    length.addAndGet(count);
    return count;
  }

  private synchronized OutputStream openSegment(long number) throws IOException {
    if (discarded) {
      room.freeSegment();
      return LocalFiles.NOWHERE;
    }
    try {
      readers.put(number, new RandomAccessFile(file(number), "rw"));
    } catch (IOException e) {
      room.freeSegment();
      throw e;
    }
    return new FileOutputStream(file(number));
  }

  void closeWriter() throws IOException {
    if (writer != null) {
      writer.close();
    }
  }

  /** Copies a range of the stream, and throws {@link FileNotFoundException} if that is freed. */
  void copy(long from, long to, OutputStream out) throws IOException {
    byte[] buffer = new byte[(int) Math.min(1 << 18, to - from)];
    for (long at = from; at < to; ) {
      RandomAccessFile segment = reader(at / room.segmentBytes);
      long within = at % room.segmentBytes;
      int count = (int) Math.min(buffer.length, Math.min(to - at, room.segmentBytes - within));
      segment.seek(within);
      segment.readFully(buffer, 0, count);
      out.write(buffer, 0, count);
      at += count;
    }
  }

  private synchronized RandomAccessFile reader(long number) throws FileNotFoundException {
    RandomAccessFile reader = readers.get(number);
    if (reader == null) {
      throw new FileNotFoundException("the file system has lost bytes that it had confirmed");
    }
    return reader;
  }

  /** Removes the segments that end at or before this offset. */
  synchronized void freeUpTo(long offset) {
    while (!readers.isEmpty() && readers.firstKey() < offset / room.segmentBytes) {
      Map.Entry<Long, RandomAccessFile> first = readers.pollFirstEntry();
      try (RandomAccessFile reader = first.getValue()) {
        Files.deleteIfExists(file(first.getKey()).toPath());
      } catch (IOException e) {
        Log.warn("Cannot free the spool", e);
      }
      room.freeSegment();
    }
  }

  /** Removes all segments, and keeps nothing that is added later. */
  synchronized void discard() {
    discarded = true;
    freeUpTo(Long.MAX_VALUE);
  }

  private File file(long number) {
    return new File(prefix + "-" + number);
  }
}
