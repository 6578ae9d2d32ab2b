package io.yarnapp.cli.console;

import io.yarnapp.YarnAppException;
import java.lang.reflect.Proxy;
import java.util.Arrays;

/**
 * Catches Ctrl-C and SIGTERM. A shutdown hook would not do: it runs beside Hadoop's own, which
 * closes the file system that a cancellation is written to.
 */
public final class Signals {
  private Signals() {}

  public static void onStop(Runnable action) {
    // Every JDK has sun.misc.Signal, but "--release 8" hides it from the compiler.
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      Object handler =
          Proxy.newProxyInstance(
              Signals.class.getClassLoader(),
              new Class<?>[] {handlerType},
              (proxy, method, args) -> {
                if (method.getDeclaringClass() == Object.class) {
                  return method.invoke(action, args);
                }
                action.run();
                return null;
              });
      for (String name : Arrays.asList("INT", "TERM")) {
        signal
            .getMethod("handle", signal, handlerType)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
      }
    } catch (ReflectiveOperationException e) {
      throw new YarnAppException(
          "Cannot catch signals in this JVM; run it without -Xrs and with the module jdk.unsupported",
          e);
    }
  }
}
