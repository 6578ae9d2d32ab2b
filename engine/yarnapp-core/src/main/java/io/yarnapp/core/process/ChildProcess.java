package io.yarnapp.core.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.program.ProgramMain;
import io.yarnapp.core.record.RunRecord;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** A program in a process, a process group and a session of its own. */
public final class ChildProcess implements RunningProgram {
  /** Enough for a {@code tee} to pass on its last lines, and little beside a launch. */
  private static final long LINGER_MILLIS = 500;

  private static final long DRAIN_MILLIS = 5000;

  private final Process process;
  private final ProcessTree tree;
  private final Watchdog watchdog;
  private final OutputPipes pipes;

  private ChildProcess(Process process, ProcessTree tree, Watchdog watchdog, OutputPipes pipes) {
    this.process = process;
    this.tree = tree;
    this.watchdog = watchdog;
    this.pipes = pipes;
  }

  /** Starts the spec's class or command, with nothing passed through a shell. */
  public static ChildProcess start(
      RunRecord run, MessageFolder messages, ProgramOutput output, ProcessSetup given)
      throws IOException {
    AttemptFolder folder = new AttemptFolder(messages.folder());
    ProcessBuilder builder = describe(run, messages, folder, given);
    ProcessTree tree = new ProcessTree(messages.folder(), builder.environment());
    Watchdog watchdog = new Watchdog(run, tree, given.reaper());
    try (OutputPipes pipes = new OutputPipes(output)) {
      pipes.connect(folder, builder);
      ChildProcess child = new ChildProcess(builder.start(), tree, watchdog, pipes);
      tree.started(child.process, watchdog.process);
      watchdog.tell();
      if (!given.secrets.secrets.isEmpty()) {
        child.feed(ProgramMain.inputFor(given.secrets.secrets));
      }
      return child;
    } catch (IOException | RuntimeException e) {
      watchdog.dismiss();
      throw e;
    }
  }

  private static ProcessBuilder describe(
      RunRecord run, MessageFolder messages, AttemptFolder folder, ProcessSetup given)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder().directory(Files.createDirectories(folder.work()).toFile());
    Files.createDirectories(folder.temporary());
    List<String> entries = new ArrayList<>(folder.classPath(run.shippedFiles()));
    entries.addAll(given.classPath);
    String classPath = String.join(File.pathSeparator, entries);
    Map<String, String> variables = builder.environment();
    variables.remove("CLASSPATH");
    if (run.spec().isCommand() && !entries.isEmpty()) {
      variables.put("CLASSPATH", classPath);
    }
    variables.put("PWD", folder.work().toString());
    variables.put("YARNAPP_RUN_ID", run.id());
    variables.put("YARNAPP_ATTEMPT", Integer.toString(run.claims().size()));
    variables.putAll(given.environment);
    run.spec().javaHome().ifPresent(home -> variables.put("JAVA_HOME", home));
    variables.putAll(run.spec().environment());
    variables.putAll(given.secrets.variables);
    if (given.secrets.secrets.isEmpty()) {
      builder.redirectInput(new File("/dev/null"));
    }
    List<String> command = CommandLines.of(run.spec(), messages, classPath, given.main);
    Executables.check(command.get(0), variables.get("PATH"), folder.work());
    return builder.command(SystemCommands.inOwnSession(command));
  }

  private void feed(byte[] input) {
    Runnable write =
        () -> {
          try (OutputStream out = process.getOutputStream()) {
            out.write(input);
          } catch (IOException e) {
            Log.recovered("The program ended before it had read its secrets", e);
          }
        };
    Threads.spawn("feed-input", write);
  }

  @Override
  public OptionalInt waitFor(long millis) throws InterruptedException {
    watchdog.tellIfDue();
    return process.waitFor(millis, MILLISECONDS)
        ? OptionalInt.of(process.exitValue())
        : OptionalInt.empty();
  }

  @Override
  public void linger() throws InterruptedException {
    pipes.endWithin(LINGER_MILLIS);
  }

  @Override
  public boolean stop(Duration grace) throws InterruptedException {
    return tree.stop(grace);
  }

  @Override
  public boolean drain() throws InterruptedException {
    return pipes.endWithin(DRAIN_MILLIS);
  }

  @Override
  public void close() {
    watchdog.dismiss();
  }
}
