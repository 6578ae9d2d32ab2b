package io.yarnapp.core.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The file {@code $YARNAPP_RESULTS}, to which a program appends lines {@code name=value}. */
public final class ResultsFile {
  /** A loop may append one name many times, so the file may be larger than its results. */
  private static final long MAX_FILE_BYTES = 16 << 20;

  private ResultsFile() {}

  /**
   * Returns its results under the others given. Of lines with one name the last counts.
   *
   * @throws Refusal if it cannot be read, has any other line that is not blank, or holds too much
   */
  public static Map<String, String> read(Path file, Map<String, String> others) {
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return others;
    }
    Map<String, String> results = new TreeMap<>();
    String[] lines = textOf(file).replaceFirst("\\A\\uFEFF", "").split("\r?\n", -1);
    for (int i = 0; i < lines.length; i++) {
      int mark = lines[i].indexOf('=');
      if (mark > 0) {
        results.put(lines[i].substring(0, mark), lines[i].substring(mark + 1));
      } else if (!lines[i].trim().isEmpty()) {
        throw new Refusal("line " + (i + 1) + " is not name=value");
      }
    }
    results.putAll(others);
    long bytes =
        results.entrySet().stream()
            .mapToLong(result -> (result.getKey() + result.getValue()).getBytes(UTF_8).length)
            .sum();
    if (bytes > ProgramContext.MAX_VALUE_BYTES) {
      throw new Refusal(
          "they may take at most 64 KiB, not " + bytes + " bytes; collect large values as files");
    }
    return results;
  }

  private static String textOf(Path file) {
    try {
      if (!Files.isRegularFile(file) || Files.size(file) > MAX_FILE_BYTES) {
        throw new Refusal("it is not a plain file of at most 16 MiB");
      }
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new Refusal(Texts.cause(e), e);
    }
  }
}
