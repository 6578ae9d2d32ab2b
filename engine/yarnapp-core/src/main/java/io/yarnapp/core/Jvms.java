package io.yarnapp.core;

import java.nio.file.Paths;

/** What the commands that start a JVM have in common. */
public final class Jvms {
  /** The {@code java} that has started this JVM. */
  public static final String OWN_LAUNCHER = launcherIn(System.getProperty("java.home"));

  /**
   * Makes the serial collector the default. Naming it would stop a JVM for which a site has named
   * another.
   */
  public static final String SMALL_COLLECTOR = "-XX:+NeverActAsServerClassMachine";

  /** Hadoop's Guice needs it. */
  public static final String OPEN_JAVA_LANG = "--add-opens=java.base/java.lang=ALL-UNNAMED";

  private Jvms() {}

  public static String launcherIn(String javaHome) {
    return Paths.get(javaHome, "bin", "java").toString();
  }
}
