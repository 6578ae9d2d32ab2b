package io.yarnapp.testkit.contract.programs;

import java.io.IOException;

/** A plain {@code main} that starts processes and waits. On SIGTERM it tidies up. */
public final class SlowStopper {
  /** Marked once the shutdown hook and the processes are in place. */
  public static final String READY = "ready";

  private SlowStopper() {}

  /** Takes the stage. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Stage stage = Stage.enter(args);
    Runnable hook =
        () -> {
          System.out.println("tidying up");
          // A program that answers SIGTERM with 0 has still not succeeded.
          Runtime.getRuntime().halt(0);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(hook));
    Sleepers.start(stage);
    stage.mark(READY);
    stage.await(Stage.RELEASED);
  }
}
