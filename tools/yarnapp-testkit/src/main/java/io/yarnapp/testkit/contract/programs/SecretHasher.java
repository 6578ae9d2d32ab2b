package io.yarnapp.testkit.contract.programs;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;
import java.util.ArrayList;
import java.util.List;

/** Reports a hash of its numbered secrets, and with a second argument waits to be released. */
public final class SecretHasher implements YarnApplication {
  /** Marked once the secrets are read. */
  public static final String READY = "ready";

  @Override
  public void execute(String... args) {
    Stage stage = Stage.enter(args);
    AppContext context = AppContext.current();
    List<String> secrets = new ArrayList<>();
    while (context.secret("secret." + secrets.size()).isPresent()) {
      secrets.add(context.secret("secret." + secrets.size()).get());
    }
    context.result("hash", String.valueOf(secrets.hashCode()));
    context.result("javaHome", System.getProperty("java.home"));
    stage.mark(READY);
    if (args.length > 1) {
      stage.await(Stage.RELEASED);
    }
  }
}
