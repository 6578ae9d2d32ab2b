package io.yarnapp.core.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes GNU's tar format, in which a name is any bytes. Names are {@link RawNames}. */
final class TarWriter {
  static final int BLOCK = 512;
  static final int END_BYTES = 2 * BLOCK;
  private static final int NAME_BYTES = 100;

  private final OutputStream out;
  private final byte[] buffer = new byte[1 << 16];

  TarWriter(OutputStream out) {
    this.out = new BufferedOutputStream(out, 1 << 18);
  }

  void folder(String name, int mode, long modifiedMillis) throws IOException {
    member('5', name, "", mode, 0, modifiedMillis);
  }

  void link(String name, String target, long modifiedMillis) throws IOException {
    member('2', name, target, 0777, 0, modifiedMillis);
  }

  /** Returns false, with the archive left unusable, if the content has another size. */
  boolean file(String name, int mode, long modifiedMillis, long size, InputStream content)
      throws IOException {
    member('0', name, "", mode, size, modifiedMillis);
    long left = size;
    for (int count; (count = content.read(buffer)) >= 0 && (left -= count) >= 0; ) {
      out.write(buffer, 0, count);
    }
    pad(size);
    return left == 0;
  }

  void finish() throws IOException {
    out.write(new byte[END_BYTES]);
    out.flush();
  }

  /** Returns how many bytes a member takes. */
  static long sizeOf(String name, String target, long size) {
    return sizeOfLong(name) + sizeOfLong(target) + BLOCK + inBlocks(size);
  }

  private static long sizeOfLong(String text) {
    return text.length() < NAME_BYTES ? 0 : BLOCK + inBlocks(text.length() + 1L);
  }

  private static long inBlocks(long size) {
    return (size + BLOCK - 1) / BLOCK * BLOCK;
  }

  private void member(
      char type, String name, String target, int mode, long size, long modifiedMillis)
      throws IOException {
    precedeIfLong('K', target);
    precedeIfLong('L', name);
    byte[] header = new byte[BLOCK];
    text(header, 0, name);
    number(header, 100, 8, mode & 0777);
    number(header, 108, 8, 0);
    number(header, 116, 8, 0);
    number(header, 124, 12, size);
    number(header, 136, 12, Math.max(0, modifiedMillis / 1000));
    header[156] = (byte) type;
    text(header, 157, target);
    text(header, 257, "ustar  ");
    Arrays.fill(header, 148, 156, (byte) ' ');
    int sum = 0;
    for (byte b : header) {
      sum += b & 0xff;
    }
    number(header, 148, 7, sum);
    out.write(header);
  }

  private void precedeIfLong(char type, String text) throws IOException {
    if (text.length() >= NAME_BYTES) {
      member(type, "././@LongLink", "", 0, text.length() + 1L, 0);
      out.write((text + '\0').getBytes(ISO_8859_1));
      pad(text.length() + 1L);
    }
  }

  private void pad(long size) throws IOException {
    out.write(new byte[(int) (inBlocks(size) - size)]);
  }

  private static void text(byte[] header, int at, String text) {
    System.arraycopy(text.getBytes(ISO_8859_1), 0, header, at, Math.min(NAME_BYTES, text.length()));
  }

  /** Writes octal digits and a NUL or, if those cannot hold the number, a flag and its bytes. */
  private static void number(byte[] header, int at, int width, long value) {
    boolean octal = value >> (3 * (width - 1)) == 0;
    long left = value;
    header[at + width - 1] = 0;
    for (int i = width - (octal ? 2 : 1); i >= 0; i--, left >>= octal ? 3 : 8) {
      header[at + i] = (byte) (octal ? '0' + (left & 7) : i == 0 ? 0x80 : left);
    }
  }
}
