package io.yarnapp.examples;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;
import org.jspecify.annotations.Nullable;

/** Greets each of its arguments, or the world. Runs once, in a JVM of its own on the cluster. */
public final class HelloWorldApplication implements YarnApplication {
  private @Nullable AppContext context;

  @Override
  public void setContext(AppContext context) {
    this.context = context;
  }

  @Override
  public void execute(String... args) {
    String[] names = args.length == 0 ? new String[] {"World"} : args;
    for (String name : names) {
      System.out.println("Hello, " + name + "!");
    }
    if (context != null) {
      System.out.println("Greetings from " + context.containerId());
      context.result("greeted", String.valueOf(names.length));
    }
  }
}
