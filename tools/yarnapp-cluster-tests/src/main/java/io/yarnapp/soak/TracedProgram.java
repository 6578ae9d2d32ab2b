package io.yarnapp.soak;

import io.yarnapp.AppContext;
import java.io.IOException;
import java.nio.file.Paths;

/** A program that notes each of its starts in a {@link Trace}, and answers SIGTERM with exit 0. */
public final class TracedProgram {
  private TracedProgram() {}

  /** Runs in a container. Takes the trace's folder. */
  public static void main(String[] args) throws IOException, InterruptedException {
    AppContext context = AppContext.current();
    Trace ofRun = new Trace(Paths.get(args[0]));
    Trace trace = context.instances() > 1 ? ofRun.instance(context.instance()) : ofRun;
    int start = trace.begin(context.checkpoint().orElse("fresh"));
    // The hardest case for a supervisor: a killed program that looks like a success.
    Thread trap = new Thread(() -> Runtime.getRuntime().halt(0), "trap");
    context.saveCheckpoint("saved by " + start);
    Runtime.getRuntime().addShutdownHook(trap);
    int exitCode = trace.work(start);
    Runtime.getRuntime().removeShutdownHook(trap);
    System.exit(exitCode);
  }
}
