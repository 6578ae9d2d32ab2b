package io.yarnapp.core.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.entry.Usage;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.program.ProgramMain;
import io.yarnapp.core.record.RunRecord;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private final UsageMeter meter;

  private ChildProcess(
      Process process, ProcessTree tree, Watchdog watchdog, OutputPipes pipes, UsageMeter meter) {
    this.meter = meter;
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
      // A Java program's secrets come ahead of its input, so that they need no file.
      boolean fed = !run.spec().isCommand() && !given.secrets.secrets.isEmpty();
      File input = run.spec().stdin().isPresent() ? folder.input().toFile() : new File("/dev/null");
      UsageMeter meter = new UsageMeter(given.aloneInJvm);
      ChildProcess child =
          new ChildProcess(
              (fed ? builder : builder.redirectInput(input)).start(), tree, watchdog, pipes, meter);
      tree.started(child.process, watchdog.process);
      meter.follow(tree.leader());
      watchdog.tell();
      if (fed) {
        child.feed(ProgramMain.inputFor(given.secrets.secrets), input);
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
    List<String> own = folder.classPath(run.shippedFiles());
    List<String> classPath = new ArrayList<>(own);
    classPath.addAll(given.classPath);
    Map<String, String> variables = builder.environment();
    variables.remove("CLASSPATH");
    if (run.spec().isCommand() && !classPath.isEmpty()) {
      variables.put("CLASSPATH", ClassPaths.ofCommand(own, given.classPath));
    }
    variables.put("YARNAPP_RESULTS", folder.results().toString());
    variables.put("PWD", folder.work().toString());
    variables.put("YARNAPP_RUN_ID", run.id());
    variables.put("YARNAPP_ATTEMPT", Integer.toString(run.claims().size()));
    variables.putAll(given.environment);
    run.spec().javaHome().ifPresent(home -> variables.put("JAVA_HOME", home));
    variables.putAll(run.spec().environment());
    variables.putAll(given.secrets.variables);
    if (run.spec().isCommand()) {
      variables.putAll(given.secrets.secrets);
    }
    given.editor.edit(variables);
    List<String> command = CommandLines.of(run.spec(), messages, classPath, given);
    Executables.check(command.get(0), variables.get("PATH"), folder.work());
    return builder.command(SystemCommands.inOwnSession(command));
  }

  private void feed(byte[] secrets, File input) {
    Runnable write =
        () -> {
          try (OutputStream out = process.getOutputStream();
              InputStream in = new FileInputStream(input)) {
            out.write(secrets);
            out.flush();
            LocalFiles.copy(in, out);
          } catch (IOException e) {
            Log.recovered("The program ended before it had read its input", e);
          }
        };
    Threads.spawn("feed-input", write);
  }

  @Override
  public OptionalInt waitFor(long millis) throws InterruptedException {
    watchdog.tellIfDue();
    if (!process.waitFor(millis, MILLISECONDS)) {
      meter.sampleIfDue();
      return OptionalInt.empty();
    }
    return OptionalInt.of(process.exitValue());
  }

  @Override
  public Optional<Usage> usage() {
    return meter.usage();
  }

  @Override
  public void linger() throws InterruptedException {
    pipes.endWithin(LINGER_MILLIS);
  }

  @Override
  public boolean stop(Duration grace) throws InterruptedException {
    meter.sampleNow();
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
