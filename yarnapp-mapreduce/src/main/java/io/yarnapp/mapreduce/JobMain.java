package io.yarnapp.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.yarnapp.core.Threads;
import io.yarnapp.hadoop.yarn.ErrorLog;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs MapReduce's master or task in a container, and reports its first error. They write errors
 * only to a log that no client sees.
 */
public final class JobMain {
  private static final int MAX_LOG_BYTES = 1 << 20;

  /**
   * From the message of an entry in the layout of container-log4j.properties, up to the next entry.
   */
  private static final Pattern ERROR =
      Pattern.compile(
          "(?ms)^\\S+ \\S+ (?:ERROR|FATAL) \\[[^\\n]*?] \\S+: (.*?)(?=^\\d{4}-\\d\\d-|\\z)");

  private JobMain() {}

  /** Takes Hadoop's main class, and then its arguments. */
  public static void main(String[] args) {
    Runtime.getRuntime()
        .addShutdownHook(Threads.named("first-error").newThread(JobMain::reportFirstError));
    try {
      Method main = Class.forName(args[0]).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
    } catch (ReflectiveOperationException | LinkageError e) {
      ErrorLog.report(e instanceof InvocationTargetException ? requireNonNull(e.getCause()) : e);
      System.exit(1);
    }
  }

  private static void reportFirstError() {
    File log = new File(System.getProperty("yarn.app.container.log.dir"), "syslog");
    try (DataInputStream in = new DataInputStream(new FileInputStream(log))) {
      byte[] start = new byte[(int) Math.min(log.length(), MAX_LOG_BYTES)];
      in.readFully(start);
      Matcher error = ERROR.matcher(new String(start, UTF_8));
      if (error.find()) {
        ErrorLog.report(error.group(1));
      }
    } catch (IOException e) {
      // It has logged nothing.
    }
  }
}
