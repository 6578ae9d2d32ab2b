package io.yarnapp.core.entry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.yarnapp.core.Fields;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.store.ReadableStore;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * The bytes of an entry or a checkpoint: a line with the format version and a checksum, then its
 * fields.
 */
final class ChecksummedFile {
  private static final Pattern HEADER = Pattern.compile("#yarnapp (\\d{1,9})( .*)?\n");

  private static final int MAX_HEADER = 200;

  final int version;
  final Fields fields;

  ChecksummedFile(int version, Fields fields) {
    this.version = version;
    this.fields = fields;
  }

  void writeTo(OutputStream out) throws IOException {
    CRC32 crc = new CRC32();
    fields.writeTo(new CheckedOutputStream(LocalFiles.NOWHERE, crc));
    out.write(("#yarnapp " + version + checksum(crc) + "\n").getBytes(ISO_8859_1));
    fields.writeTo(out);
  }

  /** Reads a file, if it exists, without the lists and maps that have the names given. */
  static Optional<ChecksummedFile> read(ReadableStore store, String path, Set<String> skipped)
      throws IOException {
    Optional<InputStream> file = store.open(path, 0);
    if (!file.isPresent()) {
      return Optional.empty();
    }
    try (InputStream in = new BufferedInputStream(file.get())) {
      Matcher header = HEADER.matcher(firstLine(in));
      int version = header.matches() ? Integer.parseInt(header.group(1)) : 0;
      if (version > StoredEntry.NEWEST_FORMAT) {
        throw new UnreadableRecord(
            store.locate(path),
            "it has format " + version + ", which is newer than this yarnapp's; upgrade yarnapp",
            true);
      }
      CRC32 crc = new CRC32();
      Fields fields = Fields.read(new CheckedInputStream(in, crc), skipped);
      if (version < 1 || !checksum(crc).equals(header.group(2))) {
        throw new IllegalArgumentException("the checksum does not match");
      }
      return Optional.of(new ChecksummedFile(version, fields));
    } catch (IllegalArgumentException e) {
      throw UnreadableRecord.damaged(store.locate(path), e.getMessage());
    }
  }

  private static String firstLine(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = 0; c != '\n' && line.length() < MAX_HEADER && (c = in.read()) >= 0; ) {
      line.append((char) c);
    }
    return line.toString();
  }

  private static String checksum(CRC32 crc) {
    return " crc32=" + Long.toHexString(crc.getValue());
  }
}
