package io.yarnapp.cli;

import io.yarnapp.cli.command.Subcommand;
import io.yarnapp.cli.command.Yarnapp;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.Signals;
import io.yarnapp.cli.console.Terminal;
import io.yarnapp.hadoop.startup.ClassArchive;
import io.yarnapp.hadoop.startup.ClassPreloader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.Arrays;

/** The entry point that {@code bin/yarnapp} starts. */
public final class Main {
  private Main() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] args) {
    // Otherwise picocli opens every jar in search of Groovy.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    Subcommand.chooseLogging(false);
    boolean live = Boolean.getBoolean("yarnapp.terminal");
    ClassArchive.keepForCommands(
        ClassListMain.class,
        () -> {
          if (live) {
            System.err.println("yarnapp: archiving classes, once, for faster starts");
          }
        });
    if (mayUseHadoop(args)) {
      ClassPreloader.start();
    }
    // System.out hides write errors, and a program's bytes need no encoding.
    Terminal terminal =
        new Terminal(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            live);
    // Every command has closed what it opened, and Hadoop's shutdown hook would parse its files
    // again.
    Runtime.getRuntime()
        .halt(
            Yarnapp.execute(new CommandContext(terminal, System.getenv(), Signals::onStop), args));
  }

  /**
   * A wrong guess costs only time. Logging has to be chosen before Hadoop loads, so --verbose is a
   * no.
   */
  private static boolean mayUseHadoop(String[] args) {
    boolean cluster =
        System.getenv("HADOOP_CONF_DIR") != null || System.getenv("YARN_CONF_DIR") != null;
    for (String word : args) {
      cluster &=
          !(word.endsWith("local")
              || word.equals("--help")
              || word.equals("--verbose")
              || (word.startsWith("-") && !word.startsWith("--") && word.contains("v")));
    }
    return cluster
        && args.length > 0
        && Arrays.asList(
                "run", "exec", "rerun", "fetch", "status", "wait", "cancel", "logs", "list",
                "release", "pool", "clean")
            .contains(args[0]);
  }
}
