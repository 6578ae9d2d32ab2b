package io.yarnapp.examples;

import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.Outcome;
import io.yarnapp.Run;

/**
 * Launches {@link HelloWorldApplication} from the caller's machine and prints what it wrote. The
 * backend is the one on the class path, and the cluster the one in {@code HADOOP_CONF_DIR}.
 */
public final class HelloWorldDriver {
  private HelloWorldDriver() {}

  /** Passes the arguments on, and exits with 0 only if the program succeeded. */
  public static void main(String[] args) throws InterruptedException {
    Outcome outcome;
    try (Launcher launcher = Launcher.open()) {
      Run run = launcher.launch(AppSpec.builder(HelloWorldApplication.class).args(args).build());
      outcome = run.await();
      System.out.print(run.stdout());
    }
    System.err.println(outcome.state() + ": " + outcome.message());
    System.exit(outcome.succeeded() ? 0 : 1);
  }
}
