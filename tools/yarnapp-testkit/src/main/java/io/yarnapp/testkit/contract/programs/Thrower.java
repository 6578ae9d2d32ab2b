package io.yarnapp.testkit.contract.programs;

import io.yarnapp.YarnApplication;
import java.io.IOException;

/** Throws while a non-daemon thread of its own is waiting to be released. */
public final class Thrower implements YarnApplication {
  @Override
  public void execute(String... args) throws IOException {
    Stage stage = Stage.enter(args);
    Thread stray = new Thread(() -> stage.await(Stage.RELEASED));
    stray.setDaemon(false);
    stray.start();
    for (int line = 0; line < 1000; line++) {
      System.err.println("warning " + line);
    }
    throw new IOException("No 微博 today", new IllegalStateException("the cause"));
  }
}
