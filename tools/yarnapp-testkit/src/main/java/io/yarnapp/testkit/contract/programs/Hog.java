package io.yarnapp.testkit.contract.programs;

import java.util.ArrayList;
import java.util.List;

/** A plain {@code main} that takes up to 2 GiB of heap and holds on to it. */
public final class Hog {
  private Hog() {}

  /** Takes the stage. */
  public static void main(String[] args) {
    Stage stage = Stage.enter(args);
    List<byte[]> held = new ArrayList<>();
    while (held.size() < 8192) {
      held.add(new byte[256 << 10]);
    }
    stage.await(Stage.RELEASED);
    System.out.println(held.size());
  }
}
