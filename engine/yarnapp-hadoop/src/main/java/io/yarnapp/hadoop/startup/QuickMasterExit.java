package io.yarnapp.hadoop.startup;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.core.Threads;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Frees the container five seconds sooner. When all its work is done, MRAppMaster.shutDownJob
 * sleeps that long for clients that poll it, and has no setting for this. yarnapp's clients read
 * the record. The sleep ends on an interrupt; in a Hadoop that sleeps elsewhere, nothing happens
 * here.
 */
public final class QuickMasterExit {
  private static final int CHECKS = 600;

  private QuickMasterExit() {}

  public static void hasten() {
    if (Shortcut.MASTER_EXIT.isOn()) {
      Threads.spawn("master-exit", QuickMasterExit::watch);
    }
  }

  private static void watch() {
    for (int check = 0; check < CHECKS; check++) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(100));
      for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
        if (isLingering(thread.getValue())) {
          Shortcut.MASTER_EXIT.tookEffect();
          thread.getKey().interrupt();
          return;
        }
      }
    }
  }

  private static boolean isLingering(StackTraceElement[] stack) {
    int caller = 0;
    while (caller < stack.length && stack[caller].getMethodName().startsWith("sleep")) {
      caller++;
    }
    return caller > 0
        && caller < stack.length
        && stack[caller].getMethodName().equals("shutDownJob");
  }
}
