package io.yarnapp.local;

import io.yarnapp.Channel;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.process.RunningProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.program.ProgramContext;
import io.yarnapp.spi.CurrentContext;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A program on threads of this JVM. To stop it is to interrupt them. */
final class InProcessProgram implements RunningProgram {
  private static final Set<InProcessProgram> RUNNING = ConcurrentHashMap.newKeySet();
  private static final ThreadLocal<InProcessProgram> OF_THREAD = new InheritableThreadLocal<>();

  private final ThreadGroup group = new ThreadGroup("yarnapp-program");
  private final ProgramContext context;
  private final ProgramOutput output;
  private final Thread main;
  private volatile boolean failed;

  private InProcessProgram(ProgramContext context, ProgramOutput output, ClassLoader loader) {
    this.context = context;
    this.output = output;
    main = new Thread(group, () -> run(loader), "main");
    main.setDaemon(false);
    main.setContextClassLoader(loader);
  }

  @SuppressWarnings("removal") // Before JDK 19, a parent keeps every group that is not a daemon.
  static InProcessProgram start(
      MessageFolder messages, ProgramOutput output, ClassLoader loader, Map<String, String> secrets)
      throws IOException {
    InProcessProgram program =
        new InProcessProgram(new ProgramContext(messages, secrets), output, loader);
    RoutedStream.install();
    RUNNING.add(program);
    program.group.setDaemon(true);
    program.main.start();
    return program;
  }

  /** Returns where the calling thread's output goes, if it belongs to a running program. */
  static @Nullable OutputStream sink(Channel channel) {
    InProcessProgram program = OF_THREAD.get();
    return program != null && RUNNING.contains(program) ? program.output.to(channel) : null;
  }

  /** In a shutdown hook: if a program is ending this JVM, says so and makes the exit a failure. */
  static void reportExit() {
    for (InProcessProgram program : RUNNING) {
      for (Thread thread : program.threads()) {
        StackTraceElement[] stack = thread.getStackTrace();
        if (Arrays.stream(stack).anyMatch(at -> at.getClassName().equals("java.lang.Shutdown"))) {
          Throwable where =
              new Throwable(
                  "yarnapp: a program on the local backend called System.exit, which ends this JVM;"
                      + " give it a JVM of its own with forked(true)");
          where.setStackTrace(stack);
          where.printStackTrace(new PrintStream(new FileOutputStream(FileDescriptor.err), true));
          Runtime.getRuntime().halt(1);
        }
      }
    }
  }

  private void run(ClassLoader loader) {
    OF_THREAD.set(this);
    CurrentContext.setForThread(context);
    failed = !context.run(loader);
  }

  @Override
  public OptionalInt waitFor(long millis) throws InterruptedException {
    long deadline = Ticker.SYSTEM.elapsed() + millis;
    for (Optional<Thread> working = working();
        working.isPresent() && !failed;
        working = working()) {
      long left = deadline - Ticker.SYSTEM.elapsed();
      if (left <= 0) {
        return OptionalInt.empty();
      }
      working.get().join(left);
    }
    return OptionalInt.of(failed ? 1 : 0);
  }

  @Override
  public boolean stop(Duration grace) throws InterruptedException {
    // Daemon threads may be a library's, which other tests go on using.
    threads().stream().filter(thread -> !thread.isDaemon()).forEach(Thread::interrupt);
    // An exception ends a program at once, whatever its other threads are doing.
    long deadline = Ticker.SYSTEM.elapsed() + (failed ? 100 : Math.max(100, grace.toMillis()));
    for (Optional<Thread> working = working();
        working.isPresent() && Ticker.SYSTEM.elapsed() < deadline;
        working = working()) {
      working.get().join(10);
    }
    context.flush();
    RUNNING.remove(this);
    return !working().isPresent();
  }

  private Optional<Thread> working() {
    return main.isAlive()
        ? Optional.of(main)
        : threads().stream().filter(thread -> !thread.isDaemon()).findFirst();
  }

  private List<Thread> threads() {
    Thread[] threads = new Thread[group.activeCount() * 2 + 16];
    return Arrays.asList(threads).subList(0, group.enumerate(threads));
  }
}
