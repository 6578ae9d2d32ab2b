package io.yarnapp.core;

import java.nio.file.FileSystemException;

/** Text for messages. */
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
}
