package io.yarnapp.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One child JVM of a cluster. It can be killed and started again, on the same ports and data. */
public final class Daemon {
  private final String name;
  private final ProcessBuilder command;
  private final Path readyFile;
  private final Runnable beforeKill;
  private @Nullable Process process;

  Daemon(String name, ProcessBuilder command, Path readyFile, Runnable beforeKill) {
    this.name = name;
    this.command = command;
    this.readyFile = readyFile;
    this.beforeKill = beforeKill;
  }

  /** Starts it unless it is running, and waits until it serves. */
  public synchronized void start() {
    spawn();
    Waits.until(name + " to start; see " + log(), this::ready);
  }

  /** Sends SIGKILL and waits for the end. A NodeManager's containers live on. */
  public synchronized void kill() {
    if (process != null) {
      beforeKill.run();
      Waits.exitOf(process.destroyForcibly());
      process = null;
    }
  }

  /** Freezes it: its ports stay open and nothing answers. */
  public void pause() {
    signal("STOP");
  }

  /** Ends a pause. */
  public void resume() {
    signal("CONT");
  }

  synchronized void spawn() {
    if (process == null || !process.isAlive()) {
      try {
        Files.deleteIfExists(readyFile);
        process = command.start();
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot start " + name, e);
      }
    }
  }

  private Path log() {
    return command.redirectOutput().file().toPath();
  }

  private boolean ready() throws IOException {
    if (process == null || !process.isAlive()) {
      List<String> lines = Files.readAllLines(log(), ISO_8859_1);
      List<String> tail = lines.subList(Math.max(0, lines.size() - 60), lines.size());
      throw new IllegalStateException(
          "Cannot start " + name + ". Its log ends:\n" + String.join("\n", tail));
    }
    return Files.exists(readyFile);
  }

  private synchronized void signal(String signal) {
    if (process == null || !process.isAlive()) {
      throw new IllegalStateException("Cannot send SIG" + signal + ": " + name + " is not running");
    }
    try {
      Signals.send(signal, Long.parseLong(new String(Files.readAllBytes(readyFile), UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot find the process of " + name, e);
    }
  }
}
