package io.yarnapp.core.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.yarnapp.core.Fields;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** A journal entry's bytes: a line with the format version and a checksum, then its fields. */
final class EntryFormat {
  private static final Pattern HEADER = Pattern.compile("#yarnapp (\\d{1,9})( .*)?\n");

  private EntryFormat() {}

  static byte[] write(Fields entry) throws IOException {
    byte[] body = entry.toBytes();
    byte[] header =
        ("#yarnapp " + RunRecord.FORMAT + checksum(body, 0) + "\n").getBytes(ISO_8859_1);
    return ByteBuffer.allocate(header.length + body.length).put(header).put(body).array();
  }

  static Fields read(byte[] bytes, String location) throws IOException {
    Matcher header = HEADER.matcher(new String(bytes, 0, Math.min(bytes.length, 200), ISO_8859_1));
    boolean headed = header.lookingAt();
    if (headed && Integer.parseInt(header.group(1)) > RunRecord.FORMAT) {
      throw new UnreadableRecord(
          location,
          "it has format "
              + header.group(1)
              + ", which is newer than this yarnapp's; upgrade yarnapp",
          true);
    }
    if (!headed
        || Integer.parseInt(header.group(1)) < 1
        || !checksum(bytes, header.end()).equals(header.group(2))) {
      throw new UnreadableRecord(location, "it is damaged: the checksum does not match", false);
    }
    return Fields.parse(bytes);
  }

  private static String checksum(byte[] bytes, int from) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, bytes.length - from);
    return " crc32=" + Long.toHexString(crc.getValue());
  }
}
