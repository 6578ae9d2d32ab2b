package io.yarnapp.testkit.contract.programs;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reports progress, waits to be released, and returns what its context told it as results. */
public final class Waiter implements YarnApplication {
  private final List<AppContext> contexts = new ArrayList<>();

  @Override
  public void setContext(AppContext context) {
    contexts.add(context);
  }

  @Override
  public void execute(String... args) {
    Stage stage = Stage.enter(args);
    AppContext context = contexts.get(0);
    context.progress(0.25);
    context.status("reading 微博");
    stage.await(Stage.RELEASED);
    System.out.println(context.runId());
    context.result("contexts", String.valueOf(contexts.size()));
    context.result("runId", context.runId());
    context.result("attempt", String.valueOf(context.attempt()));
    context.result("applicationId", context.applicationId());
    context.result("odd = name", " two\nlines 微博");
    try {
      context.result("large", String.join("", Collections.nCopies(64 << 10, "x")));
    } catch (IllegalArgumentException e) {
      context.result("refusal", String.valueOf(e.getMessage()));
    }
  }
}
