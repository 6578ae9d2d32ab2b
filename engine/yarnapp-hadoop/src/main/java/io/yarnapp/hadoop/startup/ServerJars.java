package io.yarnapp.hadoop.startup;

import java.util.Map;

/**
 * Leaves the jars that only Hadoop's servers use off the class path of a main class of yarnapp's
 * own, since Hadoop's logging opens every jar on it. A jar under another name stays. The program
 * still gets them all.
 */
public final class ServerJars {
  /** The variable that gives {@code java.sh} the pattern for the jars to keep. */
  public static final String VARIABLE = "YARNAPP_JAR_PATTERN";

  private static final String NAMES =
      String.join(
          "|",
          "netty-",
          "websocket-",
          "javax-websocket-",
          "jetty-@(server|servlet|webapp|security)",
          "jersey-@(server|servlet|guice)",
          "guice-",
          "jline-",
          "leveldbjni-",
          "mssql-",
          "HikariCP",
          "ehcache-",
          "hadoop-yarn-server-@(resourcemanager|nodemanager|web-proxy|timeline|applicationhistory|router|tests)",
          "hadoop-mapreduce-client-@(app|hs|shuffle)");

  private ServerJars() {}

  /** Adds the variable to a container's, unless the launcher has switched this off. */
  public static void skipIn(Map<String, String> environment, String shortcutsOff) {
    if (!Shortcut.parse(shortcutsOff).contains(Shortcut.SKIP_SERVER_JARS)) {
      environment.put(VARIABLE, "!(@(" + NAMES + ")*).jar");
    }
  }
}
