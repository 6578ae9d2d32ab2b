package io.yarnapp.core.files;

import io.yarnapp.core.Hashes;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.store.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * Some content's SHA-256, which names it, and its CRC-32, by which a second reading is checked. A
 * short-lived JVM computes that many times faster.
 */
final class Digest {
  private static final int NAME_LENGTH = 64;
  static final int TEXT_LENGTH = NAME_LENGTH + 8;

  final String text;

  Digest(String text) {
    this.text = text;
  }

  static Digest of(Store.Content content) throws IOException {
    MessageDigest sha = Hashes.sha256();
    String crc = crcOf(content, new DigestOutputStream(LocalFiles.NOWHERE, sha));
    return new Digest(Hashes.hex(sha.digest()) + crc);
  }

  String name() {
    return text.substring(0, NAME_LENGTH);
  }

  /** Other bytes under this name would be served to every later launch of the original. */
  void writeUnchanged(Store.Content content, OutputStream out, Path source) throws IOException {
    if (!text.endsWith(crcOf(content, out))) {
      throw new Refusal("this changed while it was being uploaded: " + source);
    }
  }

  private static String crcOf(Store.Content content, OutputStream out) throws IOException {
    CRC32 crc = new CRC32();
    content.writeTo(new CheckedOutputStream(out, crc));
    return Long.toHexString(1L << 32 | crc.getValue()).substring(1);
  }
}
