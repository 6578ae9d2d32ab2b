package io.yarnapp.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;

/** Named daemon threads, which never keep a caller's JVM alive. */
public final class Threads {
  /** Hadoop's calls have no deadline, so they run here while the caller waits with one. */
  private static final ExecutorService CALLS =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 2, SECONDS, new SynchronousQueue<>(), named("call"));

  private Threads() {}

  /** Returns a factory of threads named {@code yarnapp-} and the name. */
  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(work, "yarnapp-" + name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /**
   * Returns a scheduler that holds threads only while it has tasks, and drops tasks once it is shut
   * down.
   */
  public static ScheduledThreadPoolExecutor timer(int threads, String name) {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            threads, named(name), new ThreadPoolExecutor.DiscardPolicy());
    timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(2, SECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  /** Runs work that handles its own errors on a new thread. */
  public static void spawn(String name, Runnable work) {
    named(name).newThread(work).start();
  }

  /**
   * Sets the interrupt flag again, and returns the error for a method that throws only IOException.
   */
  public static InterruptedIOException interrupted(String message) {
    Thread.currentThread().interrupt();
    return new InterruptedIOException(message);
  }

  /** Runs the work on a new thread. */
  public static <T> FutureTask<T> start(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    spawn(name, task);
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
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw e.getCause() instanceof IOException
          ? (IOException) e.getCause()
          : new IOException(e.getCause());
    }
  }

  /** Begins a call on a thread that is kept for the next. */
  public static <T> Future<T> submit(Callable<T> call) {
    return CALLS.submit(call);
  }

  /** As {@link #submit}, for work that handles its own errors. */
  public static void execute(Runnable work) {
    CALLS.execute(work);
  }

  /** Waits at most this long for work to end, well or badly, and returns whether it has. */
  public static boolean endsWithin(long millis, Future<?> task) throws InterruptedException {
    try {
      task.get(millis, MILLISECONDS);
    } catch (TimeoutException | ExecutionException e) {
      // Whoever wants the result joins the task.
    }
    return task.isDone();
  }

  /** Runs the call on another thread, and leaves it going if it takes longer than this. */
  public static <T> T within(long millis, Callable<T> call) throws IOException {
    Future<T> task = submit(call);
    try {
      if (!endsWithin(millis, task)) {
        throw new SocketTimeoutException(
            "no answer within " + Durations.format(Duration.ofMillis(millis)));
      }
      return join(task);
    } catch (InterruptedException e) {
      throw interrupted("interrupted; the call itself goes on");
    }
  }
}
