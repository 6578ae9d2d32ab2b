package io.yarnapp.core.program;

import java.io.File;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;

/**
 * The main class of a JVM that is started before its claim is stored. The start message is its
 * leave to go on.
 */
public final class HeldMain {
  private static final long MAX_PAUSE_NANOS = 20_000_000;

  private HeldMain() {}

  public static void main(String[] args) throws IOException {
    File start = new File(args[0], MessageFolder.START);
    for (long pause = 200_000;
        !start.exists();
        pause = Math.min(MAX_PAUSE_NANOS, pause + pause / 8)) {
      if (!new File(args[0]).exists()) {
        Runtime.getRuntime().halt(1);
      }
      LockSupport.parkNanos(pause);
    }
    ProgramMain.main(args);
  }
}
