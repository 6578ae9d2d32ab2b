package io.yarnapp.spi;

import io.yarnapp.AppContext;
import org.jspecify.annotations.Nullable;

/** Holds what {@link AppContext#current} returns, in the program's JVM. */
public final class CurrentContext {
  private static final ThreadLocal<AppContext> OF_THREAD = new InheritableThreadLocal<>();
  private static volatile @Nullable AppContext ofJvm;

  private CurrentContext() {}

  /** Sets the context of a program that has this JVM to itself. */
  public static void setForJvm(AppContext context) {
    ofJvm = context;
  }

  /** Sets the context of the calling thread and of the threads that it creates. */
  public static void setForThread(AppContext context) {
    OF_THREAD.set(context);
  }

  /** Returns the calling thread's context, else the JVM's. */
  public static AppContext get() {
    AppContext ofThread = OF_THREAD.get();
    AppContext context = ofThread != null ? ofThread : ofJvm;
    if (context == null) {
      throw new IllegalStateException(
          "No AppContext: yarnapp did not start this program; launch it on the local backend");
    }
    return context;
  }
}
