package io.yarnapp.testkit.contract;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Text that shells, XML, Hadoop's variable expansion or a wrong locale would change. */
final class AwkwardText {
  private static final long SEED = 20_270_101;

  private AwkwardText() {}

  /** Returns known troublemakers and seeded random strings that a process can be given. */
  static List<String> forProcess() {
    List<String> texts = new ArrayList<>();
    Collections.addAll(texts, "a,b", "", " x ", "${user.name}", "$HOME", "it's", "{{ds}}", "<CPS>");
    Collections.addAll(texts, "{\"a\":{\"b\":1}}", "\u0001", "two\nlines\r\n", "微博", "*", "@file");
    Collections.addAll(texts, "back\\slash\\", "%s", "<LOG_DIR>", "#;|&", "-Dx=y");
    Random random = new Random(SEED);
    for (int i = 0; i < 60; i++) {
      int[] codePoints =
          random
              .ints(random.nextInt(30), 1, i % 2 == 0 ? 128 : Character.MAX_CODE_POINT)
              .filter(point -> Character.getType(point) != Character.SURROGATE)
              .toArray();
      texts.add(new String(codePoints, 0, codePoints.length));
    }
    return texts;
  }

  /** Adds what only a Java program's arguments can hold, and the longest that Linux takes. */
  static List<String> forJava() {
    List<String> texts = forProcess();
    Collections.addAll(texts, "nul\0", "half a pair " + (char) 0xD800);
    texts.add(String.join("", Collections.nCopies((128 << 10) - 1, "x")));
    return texts;
  }
}
