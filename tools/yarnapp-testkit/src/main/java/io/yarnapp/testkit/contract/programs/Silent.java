package io.yarnapp.testkit.contract.programs;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;

/** Says nothing for the seconds given as its second argument, and then until it is released. */
public final class Silent implements YarnApplication {
  @Override
  public void execute(String... args) throws InterruptedException {
    Stage stage = Stage.enter(args);
    SECONDS.sleep(Integer.parseInt(args[1]));
    stage.await(Stage.RELEASED);
    AppContext context = AppContext.current();
    context.result("containerId", context.containerId());
    context.result("heapMebibytes", String.valueOf(Runtime.getRuntime().maxMemory() >> 20));
    context.result(
        "seesHadoop", String.valueOf(ClassLoader.getSystemResource("core-default.xml") != null));
  }
}
