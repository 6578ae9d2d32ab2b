package io.yarnapp.testkit.contract.programs;

import io.yarnapp.YarnApplication;
import java.io.IOException;
import java.util.Arrays;

/** Writes binary output in two parts, waiting between them, and floods standard error. */
public final class Printer implements YarnApplication {
  /** What comes before the flood. */
  public static final String FIRST_LINE = "first line\n";

  /** What comes after the flood. */
  public static final String LAST_LINE = "last line\n";

  /** More than the program's container holds, so a backend cannot keep it in memory. */
  private static final int FLOOD_BYTES = 1 << 30;

  /** Returns one part of the standard output: every byte value, and no final line break. */
  public static byte[] part(int number) {
    byte[] bytes = new byte[10_000];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (i + 100 * number);
    }
    return bytes;
  }

  @Override
  public void execute(String... args) throws IOException {
    Stage stage = Stage.enter(args);
    System.out.write(part(1));
    System.out.flush();
    stage.await(Stage.RELEASED);
    System.out.write(part(2));
    System.out.flush();

    byte[] block = new byte[1 << 16];
    Arrays.fill(block, (byte) '.');
    System.err.print(FIRST_LINE);
    for (int written = 0; written < FLOOD_BYTES; written += block.length) {
      System.err.write(block);
    }
    System.err.print(LAST_LINE);
  }
}
