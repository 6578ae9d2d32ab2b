package io.yarnapp.testkit.contract.programs;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;

/** Saves a checkpoint at each start, and fails until the attempt given as its second argument. */
public final class Flaky implements YarnApplication {
  @Override
  public void execute(String... args) throws InterruptedException {
    Stage.enter(args);
    AppContext context = AppContext.current();
    int attempt = context.attempt();
    System.out.println(attempt + " found " + context.checkpoint().orElse("nothing"));
    context.result("attempt " + attempt, "ran");
    context.saveCheckpoint("stale");
    context.saveCheckpoint("微博 " + attempt);
    if (attempt < Integer.parseInt(args[1])) {
      throw new IllegalStateException("attempt " + attempt + " failed");
    }
  }
}
