package io.yarnapp.cli.command;

import io.yarnapp.YarnAppException;
import io.yarnapp.cli.console.CommandContext;
import io.yarnapp.cli.console.Terminal;
import io.yarnapp.core.record.ExitCodes;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** What every command shares: {@code --help}, {@code --verbose} and how errors end it. */
public abstract class Subcommand implements Callable<Integer> {
  final CommandContext context;
  final Terminal terminal;

  @Option(
      names = {"-v", "--verbose"},
      order = 98,
      description = "Show Hadoop's log lines and stack traces.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      order = 99,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private boolean runMayBeGoing;

  Subcommand(CommandContext context) {
    this.context = context;
    this.terminal = context.terminal;
  }

  /** Does the command's work and returns the exit code. */
  abstract int execute() throws InterruptedException;

  /** Returns the commands that can follow this one's name. */
  Map<String, Supplier<Subcommand>> subcommands() {
    return Collections.emptyMap();
  }

  /** From here on an error must not tell the caller that nothing started. */
  final void runMayBeGoing() {
    runMayBeGoing = true;
  }

  /** Log4j reads this when Hadoop's first class loads. */
  public static void chooseLogging(boolean verbose) {
    System.setProperty(
        "log4j.configuration",
        "io/yarnapp/cli/log4j-" + (verbose ? "verbose" : "quiet") + ".properties");
  }

  @Override
  public final Integer call() {
    chooseLogging(verbose);
    try {
      return execute();
    } catch (InterruptedException e) {
      terminal.note("Interrupted" + (runMayBeGoing ? "; the run is left as it is" : ""));
      return runMayBeGoing ? ExitCodes.GAVE_UP : ExitCodes.CANCELLED;
    } catch (YarnAppException | IllegalArgumentException | UncheckedIOException e) {
      return fail(
          e.getCause() instanceof NoClassDefFoundError
                  || e.getCause() instanceof ClassNotFoundException
              ? missingClass(e.getCause())
              : String.valueOf(e.getMessage()),
          e,
          verbose);
    } catch (NoClassDefFoundError | ServiceConfigurationError e) {
      return fail(missingClass(e), e, verbose);
    } catch (RuntimeException | Error e) {
      // Left alone it would exit with 1, which reads as the program's own failure.
      return fail("Internal error: " + e, e, true);
    } finally {
      terminal.endLiveLine();
    }
  }

  private static String missingClass(Throwable error) {
    return "A class is missing ("
        + error.getMessage()
        + "). HADOOP_CLASSPATH must hold all of Hadoop's client jars, as \"hadoop classpath\" prints them, or be unset";
  }

  private int fail(String message, Throwable error, boolean withTrace) {
    terminal.note(message);
    if (withTrace) {
      StringWriter trace = new StringWriter();
      error.printStackTrace(new PrintWriter(trace));
      terminal.errorLine(trace.toString().trim());
    }
    return runMayBeGoing ? ExitCodes.GAVE_UP : ExitCodes.REFUSED;
  }
}
