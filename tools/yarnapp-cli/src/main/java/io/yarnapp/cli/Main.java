package io.yarnapp.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** The entry point that {@code bin/yarnapp} starts. */
public final class Main {
  private Main() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] args) {
    // Otherwise picocli opens every jar in search of Groovy.
    System.setProperty("picocli.disable.closures", "true");
    // System.out hides write errors, and a program's bytes need no encoding.
    Terminal terminal =
        new Terminal(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("yarnapp.terminal"));
    System.exit(Yarnapp.execute(new Caller(terminal, System.getenv(), Signals::onStop), args));
  }
}
