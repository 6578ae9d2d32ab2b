package io.yarnapp.nativeam;

import io.yarnapp.hadoop.yarn.ErrorLog;
import java.util.concurrent.Callable;

/** How this backend's JVMs end. */
final class ContainerMain {
  private ContainerMain() {}

  /** Takes work that returns the exit code. */
  static void runAndHalt(Callable<Integer> work) {
    int code = 1;
    try {
      code = work.call();
    } catch (Throwable e) {
      ErrorLog.report(e);
    } finally {
      // Nothing is left to flush, and Hadoop's shutdown hooks would hold the container.
      Runtime.getRuntime().halt(code);
    }
  }

  /** Ends the JVM as a failure unless the work returns true. */
  static boolean haltUnless(Callable<Boolean> work) {
    try {
      if (work.call()) {
        return true;
      }
    } catch (Throwable e) {
      ErrorLog.report(e);
    }
    Runtime.getRuntime().halt(1);
    return false;
  }
}
