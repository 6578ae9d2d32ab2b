package io.yarnapp.core.files;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;

/**
 * Reads from a zip's central directory what {@link ZipFile} keeps to itself: modes and raw names.
 */
final class ZipDirectory {
  private static final int END = 0x06054b50;
  private static final int END_BYTES = 22;
  private static final int LOCATOR_64 = 0x07064b50;
  private static final int LOCATOR_64_BYTES = 20;
  private static final int END_64_BYTES = 56;
  private static final int HEADER = 0x02014b50;
  private static final int HEADER_BYTES = 46;
  private static final int MADE_ON_DOS = 0;
  private static final int MADE_ON_UNIX = 3;
  private static final int MADE_ON_MAC = 19;

  private ZipDirectory() {}

  /** Returns the members in the directory's order, which is that of {@link ZipFile#entries}. */
  static List<Member> of(Path zip) throws IOException {
    ByteBuffer directory;
    try (RandomAccessFile file = new RandomAccessFile(zip.toFile(), "r")) {
      directory = directory(file);
    }
    List<Member> members = new ArrayList<>();
    for (int at = 0; at < directory.limit(); ) {
      if (at + HEADER_BYTES > directory.limit() || directory.getInt(at) != HEADER) {
        throw new ZipException("its directory is damaged");
      }
      int nameBytes = directory.getChar(at + 28);
      StringBuilder raw = new StringBuilder();
      for (int i = 0; i < nameBytes; i++) {
        raw.append((char) (directory.get(at + HEADER_BYTES + i) & 0xff));
      }
      String name = raw.toString();
      int system = directory.get(at + 5);
      members.add(
          new Member(
              // Some tools on Windows separate folders in its way.
              system == MADE_ON_DOS && name.indexOf('/') < 0 ? name.replace('\\', '/') : name,
              system == MADE_ON_UNIX || system == MADE_ON_MAC ? directory.getChar(at + 40) : 0));
      at += HEADER_BYTES + nameBytes + directory.getChar(at + 30) + directory.getChar(at + 32);
    }
    return members;
  }

  /** Counts back from the end, because a script in front of the zip shifts its offsets. */
  private static ByteBuffer directory(RandomAccessFile file) throws IOException {
    long from = Math.max(0, file.length() - 0xffff - END_BYTES - LOCATOR_64_BYTES - END_64_BYTES);
    ByteBuffer tail = read(file, from, file.length() - from);
    for (int at = tail.limit() - END_BYTES; at >= 0; at--) {
      if (tail.getInt(at) == END && at + END_BYTES + tail.getChar(at + 20) <= tail.limit()) {
        int end64 = at - LOCATOR_64_BYTES - END_64_BYTES;
        boolean wide = end64 >= 0 && tail.getInt(at - LOCATOR_64_BYTES) == LOCATOR_64;
        long size = wide ? tail.getLong(end64 + 40) : Integer.toUnsignedLong(tail.getInt(at + 12));
        return read(file, from + (wide ? end64 : at) - size, size);
      }
    }
    throw new ZipException("its directory is missing");
  }

  private static ByteBuffer read(RandomAccessFile file, long from, long size) throws IOException {
    if (from < 0 || size < 0 || size > Integer.MAX_VALUE) {
      throw new ZipException("its directory is damaged");
    }
    byte[] bytes = new byte[(int) size];
    file.seek(from);
    file.readFully(bytes);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static final class Member {
    final String name;

    /** The type and rights that Unix gave it; 0 if it was made elsewhere. */
    final int mode;

    Member(String name, int mode) {
      this.name = name;
      this.mode = mode;
    }
  }
}
