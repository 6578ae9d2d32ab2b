package io.yarnapp.cli.console;

import io.yarnapp.core.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Puts text from programs and clusters into shape for a screen. */
public final class TextLayout {
  private TextLayout() {}

  public static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Aligns rows of equal length in columns. */
  static String table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(
          widths, column -> Math.max(widths[column], Texts.oneLine(row.get(column)).length()));
    }
    StringJoiner table = new StringJoiner("\n");
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        line.append(
            String.format("%-" + (widths[column] + 2) + "s", Texts.oneLine(row.get(column))));
      }
      table.add(line.toString().trim());
    }
    return table.toString();
  }
}
