package io.yarnapp.core;

import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;

/** Text for messages, and digests. */
public final class Texts {
  private Texts() {}

  /** Returns an error's first line. Hadoop appends the server's stack trace to its messages. */
  public static String cause(Throwable error) {
    String message = error.getMessage();
    // The JDK's file errors give only the path; their class is the reason.
    boolean bare = error instanceof FileSystemException;
    return firstLine(message == null || bare ? error.toString() : message)
        .replaceFirst("; For more details see.*", "");
  }

  /** Returns the text up to its first line break. */
  public static String firstLine(String text) {
    return text.trim().split("\\R", 2)[0];
  }

  /** Returns the start of the text, without splitting a character. */
  public static String start(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(
        0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
  }

  /** Returns a new SHA-256 digest. */
  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }

  /** Returns a text's SHA-256 in hexadecimal. Texts that differ in any char differ here. */
  public static String sha256(String text) {
    ByteBuffer chars = ByteBuffer.allocate(text.length() * 2);
    chars.asCharBuffer().put(text);
    return hex(sha256().digest(chars.array()));
  }

  /** Returns the bytes in hexadecimal. */
  public static String hex(byte[] bytes) {
    StringBuilder text = new StringBuilder();
    for (byte b : bytes) {
      text.append(Character.forDigit((b >> 4) & 15, 16)).append(Character.forDigit(b & 15, 16));
    }
    return text.toString();
  }

  /** Returns 16 hexadecimal digits that no other process will choose. */
  public static String nonce() {
    byte[] bytes = new byte[8];
    Nonces.RANDOM.nextBytes(bytes);
    return hex(bytes);
  }

  /** Keeps the start-up cost of SecureRandom out of JVMs that need no nonce. */
  private static final class Nonces {
    static final SecureRandom RANDOM = new SecureRandom();
  }
}
