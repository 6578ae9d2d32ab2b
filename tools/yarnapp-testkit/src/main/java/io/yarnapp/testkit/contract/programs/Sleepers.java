package io.yarnapp.testkit.contract.programs;

import java.io.IOException;

/** Starts processes that would outlive a program: a child, and a grandchild whose parent ends. */
public final class Sleepers {
  /** Marked with the process id of each. */
  public static final String SLEEPING = "sleeping";

  private Sleepers() {}

  static void start(Stage stage) throws IOException, InterruptedException {
    String pids = stage.file(SLEEPING).toString();
    shell("echo $$ >> \"$0\"; exec sleep 300", pids);
    stage.await(SLEEPING);
    shell("sleep 300 & echo $! >> \"$0\"", pids).waitFor();
  }

  /** They inherit the program's output, which a backend therefore cannot read to its end. */
  private static Process shell(String script, String argument) throws IOException {
    return new ProcessBuilder("sh", "-c", script, argument).inheritIO().start();
  }
}
