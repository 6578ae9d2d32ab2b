package io.yarnapp.core.entry;

import io.yarnapp.core.Texts;
import java.util.BitSet;
import java.util.StringJoiner;

/** Sets of instances' numbers, written as in {@code 0-3,7}. */
public final class Ranges {
  private Ranges() {}

  public static String format(BitSet numbers) {
    StringJoiner text = new StringJoiner(",");
    for (int first = numbers.nextSetBit(0); first >= 0; ) {
      int last = numbers.nextClearBit(first) - 1;
      text.add(first == last ? "" + first : first + "-" + last);
      first = numbers.nextSetBit(last + 1);
    }
    return text.toString();
  }

  static BitSet parse(String text) {
    BitSet numbers = new BitSet();
    for (String range : Texts.commaSeparated(text)) {
      String[] ends = range.split("-", 2);
      numbers.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
    }
    return numbers;
  }
}
