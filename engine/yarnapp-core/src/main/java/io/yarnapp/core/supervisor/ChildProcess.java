package io.yarnapp.core.supervisor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.Channel;
import io.yarnapp.core.Fields;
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

  /** Starts the spec's class or command, with nothing passed through a shell. */
  public static ChildProcess start(
      RunRecord run, Exchange exchange, ProgramOutput output, Provisions given) throws IOException {
    Path work = Files.createDirectory(CommandLines.workFolder(exchange));
    Path lib = Files.createDirectory(exchange.folder().resolve("lib"));
    List<String> entries = new ArrayList<>();
    for (Shipment shipment : run.shipments) {
      if (shipment.kind == Shipment.Kind.JAR) {
        // A link keeps the class path short, and free of any colon in the jar's own path.
        Path link = lib.resolve(entries.size() + ".jar");
        entries.add(Files.createSymbolicLink(link, given.shipped.apply(shipment)).toString());
      } else if (shipment.kind == Shipment.Kind.ZIP) {
        Trees.unzip(given.shipped.apply(shipment), work.resolve(shipment.name));
      } else {
        Files.createSymbolicLink(work.resolve(shipment.name), given.shipped.apply(shipment));
      }
    }
    entries.addAll(given.classPath);
    String joined = String.join(File.pathSeparator, entries);
    Files.createDirectories(CommandLines.temporaryFolder(exchange));

    ProcessBuilder builder =
        new ProcessBuilder(CommandLines.of(run.spec, exchange, joined, given.main));
    Map<String, String> variables = builder.environment();
    variables.remove("CLASSPATH");
    if (run.spec.isCommand() && !entries.isEmpty()) {
      variables.put("CLASSPATH", joined);
    }
    variables.put("PWD", work.toString());
    variables.put("YARNAPP_RUN_ID", run.id);
    variables.put("YARNAPP_ATTEMPT", Integer.toString(run.claims().size()));
    variables.putAll(given.environment);
    run.spec.javaHome().ifPresent(home -> variables.put("JAVA_HOME", home));
    variables.putAll(run.spec.environment());
    String mark = ProcessTree.mark(variables);

    if (given.secrets.isEmpty()) {
      builder.redirectInput(new File("/dev/null"));
    }
    Process process = builder.directory(work.toFile()).start();
    ChildProcess child = new ChildProcess(process, new ProcessTree(process, mark));
    child.pump(process.getInputStream(), output.to(Channel.STDOUT));
    child.pump(process.getErrorStream(), output.to(Channel.STDERR));
    if (!given.secrets.isEmpty()) {
      child.feed(new Fields().putMap("secret", given.secrets).toBytes());
    }
    return child;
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

  private void pump(InputStream from, OutputStream to) {
    Runnable copy =
        () -> {
          byte[] buffer = new byte[1 << 16];
          try (InputStream in = from) {
            for (int count, before = 0; (count = in.read(buffer)) >= 0; before = count) {
              to.write(buffer, 0, count);
              // Lets short lines gather: waking a reader for each would slow the program. A short
              // read after a long one is only the rest of a large write.
              if (count < 4096 && before < buffer.length / 4) {
                LockSupport.parkNanos(200_000);
              } else {
                awaitMore(in, count + before);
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
   * moment: 2 ns for each byte just read.
   */
  @SuppressWarnings("ThreadPriorityCheck")
  private static void awaitMore(InputStream in, int recentBytes) throws IOException {
    for (long end = System.nanoTime() + 2L * recentBytes;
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
