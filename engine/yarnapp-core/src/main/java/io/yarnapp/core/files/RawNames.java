package io.yarnapp.core.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.nio.file.Paths;

/**
 * File names as the bytes that Linux keeps, one char for each. A name that goes through the JVM's
 * own text is changed if it does not fit the locale.
 */
final class RawNames {
  private static final Path TOP = Paths.get("/");

  private RawNames() {}

  static String of(Path path) {
    String text = path.toString();
    if (text.chars().allMatch(c -> c < 128 && c != '?')) {
      return text;
    }
    // Only a URI shows a path's bytes. It is absolute, and ends in a slash if it finds a folder.
    String escaped = TOP.resolve(path).toUri().getRawPath();
    int end = escaped.length() - (escaped.endsWith("/") && !text.endsWith("/") ? 1 : 0);
    StringBuilder raw = new StringBuilder();
    for (int i = path.isAbsolute() ? 0 : 1; i < end; i += escaped.charAt(i) == '%' ? 3 : 1) {
      char c = escaped.charAt(i);
      raw.append(c == '%' ? (char) Integer.parseInt(escaped.substring(i + 1, i + 3), 16) : c);
    }
    return raw.toString();
  }

  static String shown(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }
}
