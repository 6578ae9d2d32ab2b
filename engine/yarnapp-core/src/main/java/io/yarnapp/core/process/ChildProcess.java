package io.yarnapp.core.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.AppSpec;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.entry.Usage;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.program.HeldMain;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program in a process, a process group and a session of its own. */
public final class ChildProcess implements RunningProgram, HeldProgram {
  /** Enough for a {@code tee} to pass on its last lines, and little beside a launch. */
  private static final long LINGER_MILLIS = 500;

  private static final long DRAIN_MILLIS = 5000;

  private static final Pattern HARMLESS_OPTION =
      Pattern.compile(
          "(?s)-X(mx|ms|ss)\\w+|-XX:TieredStopAtLevel=\\d|-D(?!(java|jdk|sun|com\\.sun|file)\\.).*");
  private static final Pattern JVM_VARIABLE = Pattern.compile("JAVA|JDK|^LD_|^GCONV_|^LOCPATH");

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
  public static RunningProgram start(
      RunRecord run, MessageFolder messages, ProgramOutput output, ProcessSetup given)
      throws IOException {
    return spawn(run, messages, given, true).release(output);
  }

  /**
   * Returns whether a run's JVM is sure to run nothing of the user's before its main class does. An
   * option or a variable could name an agent, and another JDK's {@code java} could be a script.
   */
  public static boolean canHold(RunRecord run) {
    AppSpec spec = run.spec();
    return !spec.isCommand()
        && !spec.executableJar().isPresent()
        && !spec.javaHome().isPresent()
        && spec.jvmOptions().stream().allMatch(option -> HARMLESS_OPTION.matcher(option).matches())
        && Stream.concat(spec.environment().keySet().stream(), run.secretNames().variables.stream())
            .noneMatch(name -> JVM_VARIABLE.matcher(name).find());
  }

  /** As {@link #start} ahead of the claim, for a run that {@link #canHold} allows. */
  public static HeldProgram hold(RunRecord run, MessageFolder messages, ProcessSetup given)
      throws IOException {
    return spawn(run, messages, given.main(HeldMain.class), false);
  }

  private static ChildProcess spawn(
      RunRecord run, MessageFolder messages, ProcessSetup given, boolean claimed)
      throws IOException {
    AttemptFolder folder = new AttemptFolder(messages.folder());
    ProcessBuilder builder = describe(run, messages, folder, given);
    ProcessTree tree = new ProcessTree(messages.folder(), builder.environment());
    Watchdog watchdog = new Watchdog(run, tree, given.reaper(), claimed);
    OutputPipes pipes = new OutputPipes();
    try (OutputPipes standIns = pipes) {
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
      pipes.discard();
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

    Map<String, String> variables = builder.environment();
    variables.remove("CLASSPATH");
    if (run.spec().isCommand() && !(own.isEmpty() && given.wholeClassPath().isEmpty())) {
      variables.put("CLASSPATH", ClassPaths.ofCommand(own, given.wholeClassPath()));
    }
    variables.put("YARNAPP_RESULTS", folder.results().toString());
    variables.put("PWD", folder.work().toString());
    variables.put("YARNAPP_RUN_ID", run.runId());
    variables.put("YARNAPP_INSTANCE", Integer.toString(run.instance().orElse(0)));
    variables.put("YARNAPP_INSTANCES", Integer.toString(run.spec().instances()));
    variables.put("YARNAPP_PEERS", String.join(",", run.peers()));
    variables.put("YARNAPP_ATTEMPT", Integer.toString(run.claims().size()));
    variables.putAll(given.environment);
    run.spec().javaHome().ifPresent(home -> variables.put("JAVA_HOME", home));
    variables.putAll(run.spec().environment());
    variables.putAll(given.secrets.variables);
    if (run.spec().isCommand()) {
      variables.putAll(given.secrets.secrets);
    }
    given.editor.edit(variables);
    List<String> command = CommandLines.of(run, messages, own, given);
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
  public RunningProgram release(ProgramOutput output) {
    watchdog.tellOfClaim();
    pipes.pumpTo(output);
    return this;
  }

  @Override
  public void discard() {
    process.destroyForcibly();
    watchdog.dismiss();
    pipes.discard();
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
  public boolean linger() throws InterruptedException {
    return pipes.endWithin(LINGER_MILLIS);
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
