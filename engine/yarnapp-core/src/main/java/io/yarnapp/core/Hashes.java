package io.yarnapp.core;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;

/** Digests and nonces, as hexadecimal text. */
public final class Hashes {
  private Hashes() {}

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
    return hex(randomBytes(8));
  }

  public static byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    Nonces.RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** Keeps the start-up cost of SecureRandom out of JVMs that need no nonce. */
  private static final class Nonces {
    static final SecureRandom RANDOM = new SecureRandom();
  }
}
