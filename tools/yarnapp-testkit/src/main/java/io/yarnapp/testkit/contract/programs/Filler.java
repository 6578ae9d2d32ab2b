package io.yarnapp.testkit.contract.programs;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.yarnapp.AppContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Fills its heap, and holds it for as long as a node needs to look at its memory. */
public final class Filler {
  private Filler() {}

  /** Takes the stage. */
  public static void main(String[] args) throws InterruptedException {
    Stage.enter(args);
    List<byte[]> held = new ArrayList<>(100_000);
    // The rest is for the JVM's own objects.
    while (held.size() < (Runtime.getRuntime().maxMemory() >> 16) * 0.92) {
      byte[] block = new byte[(64 << 10) - 64];
      Arrays.fill(block, (byte) 1);
      held.add(block);
    }
    SECONDS.sleep(3);
    AppContext.current().result("mebibytes", String.valueOf(held.size() / 16));
  }
}
