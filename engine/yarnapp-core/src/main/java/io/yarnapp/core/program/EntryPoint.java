package io.yarnapp.core.program;

import io.yarnapp.AppContext;
import io.yarnapp.YarnApplication;
import io.yarnapp.core.Refusal;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The way into a program's class: {@link YarnApplication#execute}, else {@code main}. */
public final class EntryPoint {
  private final Executable way;

  private EntryPoint(Executable way) {
    this.way = way;
    way.setAccessible(true);
  }

  /**
   * Loads the class without running any of it.
   *
   * @throws Refusal if it is missing or cannot be run
   * @throws LinkageError if this JVM cannot load it
   */
  public static EntryPoint of(String className, ClassLoader loader) {
    Class<?> type;
    try {
      type = Class.forName(className, false, loader);
    } catch (ClassNotFoundException e) {
      throw missing(className);
    }
    if (YarnApplication.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
      try {
        return new EntryPoint(type.getDeclaredConstructor());
      } catch (NoSuchMethodException e) {
        throw new Refusal(
            "the class "
                + className
                + " needs a constructor without arguments; a nested class must"
                + " be static",
            e);
      }
    }
    for (Method method : type.getMethods()) {
      if (method.getName().equals("main")
          && Modifier.isStatic(method.getModifiers())
          && Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class})) {
        return new EntryPoint(method);
      }
    }
    throw new Refusal(
        "the class "
            + className
            + " is not runnable: it neither implements YarnApplication nor has"
            + " a public static void main(String[])");
  }

  /** Returns the refusal for a class that is nowhere to be found. */
  public static Refusal missing(String className) {
    return new Refusal(
        "the class "
            + className
            + " was not found; check the name, or ship its jar with jar() or"
            + " --jar");
  }

  /** Returns whether the way in is a plain {@code main}. */
  public boolean isMain() {
    return way instanceof Method;
  }

  void call(AppContext context, String[] args) throws Throwable {
    try {
      if (way instanceof Method) {
        ((Method) way).invoke(null, (Object) args);
      } else {
        YarnApplication program = (YarnApplication) ((Constructor<?>) way).newInstance();
        program.setContext(context);
        program.execute(args);
      }
    } catch (InvocationTargetException e) {
      // Launchers such as Spring Boot's call the real main by reflection too.
      Throwable thrown = e;
      while (thrown instanceof InvocationTargetException && thrown.getCause() != null) {
        thrown = thrown.getCause();
      }
      throw thrown;
    }
  }

  /** Returns advice for an error that comes from how the program was shipped, else null. */
  static @Nullable String explain(String className, Throwable thrown) {
    if (thrown instanceof UnsupportedClassVersionError) {
      return "the class "
          + className
          + " is too new for the node's JDK "
          + System.getProperty("java.version")
          + "; compile it with a lower --release: "
          + thrown.getMessage();
    }
    if (thrown instanceof NoClassDefFoundError
        && thrown.getCause() instanceof ClassNotFoundException) {
      return "the program needs the class "
          + thrown.getCause().getMessage()
          + ", which was not shipped; add its jar with jar() or --jar";
    }
    return null;
  }
}
