package io.yarnapp.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Threads that several parties share, each through a lane of its own. A lane has only so many tasks
 * going, and a thread that hangs is made up for, so one lane holds up no other.
 */
public final class Lanes {
  private static final long STALL_MILLIS = 500;

  private final int width;
  private final ScheduledExecutorService timer;
  private final ThreadPoolExecutor threads;

  /** When each thread that is at work began its task. */
  private final Map<Thread, Long> working = new HashMap<>();

  private int unfinished;
  private boolean checkPlanned;

  /** Holds that many threads while it has tasks. The timer gets only work that never waits. */
  public Lanes(int width, String name, ScheduledExecutorService timer) {
    this.width = width;
    this.timer = timer;
    threads =
        new ThreadPoolExecutor(
            width,
            width,
            2,
            SECONDS,
            new LinkedBlockingQueue<>(),
            Threads.named(name),
            new ThreadPoolExecutor.DiscardPolicy());
    threads.allowCoreThreadTimeOut(true);
  }

  public Lane open() {
    return new Lane();
  }

  /**
   * Lets the tasks go on until a time by the system's ticker, and then interrupts them and drops
   * any others.
   */
  public synchronized void close(long deadline) {
    try {
      for (long left; unfinished > 0 && (left = deadline - Ticker.SYSTEM.elapsed()) > 0; ) {
        wait(left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    threads.shutdownNow();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The check throws nothing.
  private void planCheck() {
    if (!checkPlanned) {
      checkPlanned = true;
      timer.schedule(this::makeUpForStalls, STALL_MILLIS / 5, MILLISECONDS);
    }
  }

  private synchronized void makeUpForStalls() {
    long now = Ticker.SYSTEM.elapsed();
    int size =
        width
            + (int) working.values().stream().filter(since -> now - since >= STALL_MILLIS).count();
    threads.setMaximumPoolSize(Math.max(size, threads.getCorePoolSize()));
    threads.setCorePoolSize(size);
    threads.setMaximumPoolSize(size);
    checkPlanned = false;
    if (unfinished > 0) {
      planCheck();
    }
  }

  /** One party's tasks, which start in their order and handle their own errors. */
  public final class Lane implements Executor {
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int admitted;

    private Lane() {}

    @Override
    public void execute(Runnable task) {
      synchronized (Lanes.this) {
        unfinished++;
        waiting.add(task);
        admit();
        planCheck();
      }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Queuing throws nothing.
    public void later(Runnable task, long millis) {
      timer.schedule(() -> execute(task), millis, MILLISECONDS);
    }

    private void admit() {
      if (admitted < width && !waiting.isEmpty()) {
        admitted++;
        Runnable task = waiting.remove();
        threads.execute(() -> run(task));
      }
    }

    private void run(Runnable task) {
      synchronized (Lanes.this) {
        working.put(Thread.currentThread(), Ticker.SYSTEM.elapsed());
      }
      try {
        task.run();
      } finally {
        synchronized (Lanes.this) {
          working.remove(Thread.currentThread());
          admitted--;
          unfinished--;
          admit();
          Lanes.this.notifyAll();
        }
      }
    }
  }
}
