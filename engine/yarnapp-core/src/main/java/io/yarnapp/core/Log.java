package io.yarnapp.core;

/** Logs through the JDK, so that the engine brings no library onto a program's class path. */
public final class Log {
  private Log() {}

  /** Notes an error that the engine recovers from by itself. */
  public static void recovered(String action, Throwable error) {
    java.util.logging.Logger.getLogger("io.yarnapp")
        .log(java.util.logging.Level.FINE, action, error);
  }

  /** Notes an error that somebody should look at. */
  public static void warn(String action, Throwable error) {
    java.util.logging.Logger.getLogger("io.yarnapp").warning(action + ": " + Texts.cause(error));
  }
}
