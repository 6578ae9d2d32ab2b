package io.yarnapp.testkit.contract.programs;

import io.yarnapp.YarnApplication;

/** Calls {@code System.exit} with its second argument. */
public final class Exiter implements YarnApplication {
  @Override
  public void execute(String... args) {
    Stage.enter(args);
    System.err.println("leaving");
    System.exit(Integer.parseInt(args[1]));
  }
}
