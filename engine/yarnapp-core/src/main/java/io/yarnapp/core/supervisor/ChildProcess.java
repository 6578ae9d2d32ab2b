package io.yarnapp.core.supervisor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.Channel;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.Ticker;
import io.yarnapp.core.files.Trees;
import io.yarnapp.core.program.Exchange;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.Shipment;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** A program in a process of its own. */
public final class ChildProcess implements Program {
  private static final long KILL_WAIT_MILLIS = 5000;

  private final Process process;
  private final ProcessTree tree;
  private final List<Thread> pumps = new ArrayList<>();

  private ChildProcess(Process process, ProcessTree tree) {
    this.process = process;
    this.tree = tree;
  }

  /**
   * Starts the spec's class or command, with nothing passed through a shell.
   *
   * @param shipped where each of the run's shipments lies on this machine, archives unpacked
   * @param classPath what follows the program's own jars
   * @param environment what the host adds to its own environment, below the spec's
   */
  public static ChildProcess start(
      RunRecord run,
      Exchange exchange,
      ProgramOutput output,
      Function<Shipment, Path> shipped,
      List<String> classPath,
      Map<String, String> environment)
      throws IOException {
    Path work = Files.createDirectory(exchange.folder().resolve("work"));
    Path lib = Files.createDirectory(exchange.folder().resolve("lib"));
    List<String> entries = new ArrayList<>();
    for (Shipment shipment : run.shipments) {
      if (shipment.kind == Shipment.Kind.JAR) {
        // A link keeps the class path short, and free of any colon in the jar's own path.
        Path link = lib.resolve(entries.size() + ".jar");
        entries.add(Files.createSymbolicLink(link, shipped.apply(shipment)).toString());
      } else if (shipment.kind == Shipment.Kind.ZIP) {
        Trees.unzip(shipped.apply(shipment), work.resolve(shipment.name));
      } else {
        Files.createSymbolicLink(work.resolve(shipment.name), shipped.apply(shipment));
      }
    }
    entries.addAll(classPath);
    String joined = String.join(File.pathSeparator, entries);
    Files.createDirectories(JavaCommand.temporaryFolder(exchange));

    ProcessBuilder builder = new ProcessBuilder(JavaCommand.of(run.spec, exchange, joined));
    Map<String, String> variables = builder.environment();
    variables.remove("CLASSPATH");
    if (run.spec.isCommand() && !entries.isEmpty()) {
      variables.put("CLASSPATH", joined);
    }
    variables.put("PWD", work.toString());
    variables.put("YARNAPP_RUN_ID", run.id);
    variables.put("YARNAPP_ATTEMPT", Integer.toString(run.claims().size()));
    variables.putAll(environment);
    variables.putAll(run.spec.environment());
    String mark = ProcessTree.mark(variables);

    Process process = builder.directory(work.toFile()).redirectInput(new File("/dev/null")).start();
    ChildProcess child = new ChildProcess(process, new ProcessTree(process, mark));
    child.pump(process.getInputStream(), output.to(Channel.STDOUT));
    child.pump(process.getErrorStream(), output.to(Channel.STDERR));
    return child;
  }

  private void pump(InputStream from, OutputStream to) {
    Runnable copy =
        () -> {
          byte[] buffer = new byte[1 << 16];
          try (InputStream in = from) {
            for (int count; (count = in.read(buffer)) >= 0; ) {
              to.write(buffer, 0, count);
              if (count < 4096) {
                // Lets short lines gather. Waking a reader for each would slow the program.
                LockSupport.parkNanos(200_000);
              } else {
                awaitMore(in);
              }
            }
          } catch (IOException e) {
            Log.warn("Cannot read the program's output", e);
          }
        };
    Thread pump = Threads.named("read-output").newThread(copy);
    pumps.add(pump);
    pump.start();
  }

  /**
   * A flood fills the pipe in less time than a sleeping reader takes to wake, so stay awake for a
   * moment.
   */
  @SuppressWarnings("ThreadPriorityCheck")
  private static void awaitMore(InputStream in) throws IOException {
    for (long end = System.nanoTime() + 50_000;
        in.available() == 0 && System.nanoTime() - end < 0; ) {
      Thread.yield();
    }
  }

  @Override
  public OptionalInt waitFor(long millis) throws InterruptedException {
    return process.waitFor(millis, MILLISECONDS)
        ? OptionalInt.of(process.exitValue())
        : OptionalInt.empty();
  }

  @Override
  public boolean stop(Duration grace) throws InterruptedException {
    if (!grace.isZero()) {
      if (!tree.signal("TERM")) {
        return true;
      }
      for (long end = Ticker.SYSTEM.elapsed() + grace.toMillis(); Ticker.SYSTEM.elapsed() < end; ) {
        if (!tree.isAlive()) {
          return true;
        }
        Thread.sleep(25);
      }
    }
    for (long end = Ticker.SYSTEM.elapsed() + KILL_WAIT_MILLIS;
        tree.signal("KILL");
        Thread.sleep(5)) {
      if (Ticker.SYSTEM.elapsed() > end) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void drain() throws InterruptedException {
    for (Thread pump : pumps) {
      // Only a process that has hidden from the tree can still hold the pipe open.
      pump.join(KILL_WAIT_MILLIS);
    }
  }
}
