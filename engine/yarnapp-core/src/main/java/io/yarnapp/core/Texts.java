package io.yarnapp.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.yarnapp.Channel;
import io.yarnapp.YarnAppException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Text for messages. */
public final class Texts {
  private Texts() {}

  /** Returns an error's first line. Hadoop appends the server's stack trace to its messages. */
  public static String cause(Throwable error) {
    if (error instanceof FileSystemException) {
      return oneLine(ofFile((FileSystemException) error));
    }
    String message = error.getMessage();
    if (message != null && error instanceof YarnAppException) {
      return oneLine(message); // Its line breaks are a user's, as in a file's name.
    }
    return firstLine(message == null ? error.toString() : message)
        .replaceFirst("; For more details see.*", "");
  }

  /** The JDK's commonest file errors give only the path; their class is the reason. */
  private static String ofFile(FileSystemException error) {
    String reason = error.getReason();
    if (error instanceof NoSuchFileException) {
      reason = "no such file";
    } else if (error instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (error instanceof FileSystemLoopException) {
      reason = "a link leads back to a folder that holds it";
    } else if (error instanceof FileAlreadyExistsException) {
      reason = "a file is in the way";
    } else if (error instanceof NotDirectoryException) {
      reason = "not a folder";
    }
    return (reason == null ? "cannot use the file" : reason) + ": " + error.getFile();
  }

  /** Replaces what would break a line, command a terminal, or change the direction of writing. */
  public static String oneLine(String text) {
    return text.replaceAll(
        "[\\p{Cc}\\p{Zl}\\p{Zp}\\x{61c}\\x{200e}\\x{200f}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]+",
        " ");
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

  /** Returns the items of a list that commas separate, trimmed and without empty ones. */
  public static List<String> commaSeparated(String list) {
    return Arrays.stream(list.split(",", -1))
        .map(String::trim)
        .filter(item -> !item.isEmpty())
        .collect(toList());
  }

  /** Returns a word as a shell would need it. */
  public static String quoted(String word) {
    return word.matches("[\\p{L}\\p{N}_@%+=:,./-]+")
        ? word
        : "'" + word.replace("'", "'\\''") + "'";
  }

  /** Returns a text that lies beside a class of yarnapp's. */
  public static String resource(Class<?> neighbour, String name) {
    try {
      return new String(
          LocalFiles.drain(requireNonNull(neighbour.getResourceAsStream(name))), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a stream's name in files and messages. */
  public static String nameOf(Channel channel) {
    return channel.name().toLowerCase(Locale.ROOT);
  }
}
