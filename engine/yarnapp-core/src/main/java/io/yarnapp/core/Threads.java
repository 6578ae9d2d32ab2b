package io.yarnapp.core;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;

/** Named daemon threads, which never keep a caller's JVM alive. */
public final class Threads {
  private Threads() {}

  /** Returns a factory of threads named {@code yarnapp-} and the name. */
  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(work, "yarnapp-" + name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Runs the work on a new thread. */
  public static <T> FutureTask<T> start(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    named(name).newThread(task).start();
    return task;
  }

  /** Waits for work from {@link #start} and throws what it threw. */
  public static <T> T join(Future<T> task) throws IOException, InterruptedException {
    try {
      return task.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException) {
        throw (RuntimeException) e.getCause();
      }
      throw e.getCause() instanceof IOException
          ? (IOException) e.getCause()
          : new IOException(e.getCause());
    }
  }
}
