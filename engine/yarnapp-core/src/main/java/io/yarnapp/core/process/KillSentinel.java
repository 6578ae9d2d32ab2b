package io.yarnapp.core.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.core.Threads;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;

/**
 * Tells a program's own exit from the killing of its container. A service manager signals all of a
 * container's processes, and a program can exit, even with 0, before this JVM notices its own
 * signal. The sentinel is a {@code cat} beside this JVM: if it still echoes after the exit, nobody
 * signalled the container.
 */
public final class KillSentinel {
  private static final long SHUTDOWN_WAIT_MILLIS = 2000;

  private final Process cat;
  private final CountDownLatch shuttingDown = new CountDownLatch(1);
  private volatile Runnable lastAction = () -> {};

  /** Starts the sentinel, which ends with this JVM. */
  public KillSentinel() throws IOException {
    cat = new ProcessBuilder("cat").start();
    Runtime.getRuntime().addShutdownHook(Threads.named("sentinel").newThread(this::onShutdown));
  }

  /** Sets what to do when this JVM is killed. */
  public void whenKilled(Runnable action) {
    lastAction = action;
  }

  private void onShutdown() {
    shuttingDown.countDown();
    lastAction.run();
  }

  /** Returns whether this JVM is being killed. Answers at once unless the sentinel has died. */
  public synchronized boolean beingKilled() throws InterruptedException {
    return shuttingDown.await(echoes() ? 0 : SHUTDOWN_WAIT_MILLIS, MILLISECONDS);
  }

  /** Ends the sentinel. A JVM takes 300 ms longer to exit while it waits for a child. */
  public void close() {
    cat.destroy();
  }

  private boolean echoes() {
    try {
      cat.getOutputStream().write('\n');
      cat.getOutputStream().flush();
      return cat.getInputStream().read() == '\n';
    } catch (IOException dead) {
      return false;
    }
  }
}
