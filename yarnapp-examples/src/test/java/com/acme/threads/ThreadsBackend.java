package com.acme.threads;

import com.google.auto.service.AutoService;
import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.dispatch.DispatchReport;
import io.yarnapp.core.dispatch.Dispatcher;
import io.yarnapp.core.entry.Submission;
import io.yarnapp.core.files.SpecFiles;
import io.yarnapp.core.output.ProgramOutput;
import io.yarnapp.core.process.ChildProcess;
import io.yarnapp.core.process.ProcessSetup;
import io.yarnapp.core.process.RunningProgram;
import io.yarnapp.core.program.MessageFolder;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.supervisor.NodeSession;
import io.yarnapp.core.supervisor.ProgramHost;
import io.yarnapp.core.supervisor.Supervisor;
import io.yarnapp.spi.Backend;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Runs each supervisor on a thread of the caller's JVM. */
@AutoService(Backend.class)
public final class ThreadsBackend implements Backend {
  // Static, because a launcher also asks about applications that another started.
  private static final Map<String, Thread> THREADS = new ConcurrentHashMap<>();

  @Override
  public String name() {
    return "threads";
  }

  @Override
  public Launcher open(Map<String, String> settings) {
    Path root = Path.of(settings.get("yarnapp.root")).toAbsolutePath();
    try {
      return new Engine(
          new DiskStore(root),
          (spec, listener) -> SpecFiles.onThisMachine(spec, true),
          new Threads(root),
          settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record Threads(Path root) implements Dispatcher {
    @Override
    public void check(AppSpec spec) {
      spec.nodeLabel().ifPresent(label -> refuse("node label", label));
      spec.dockerImage().ifPresent(image -> refuse("Docker image", image));
      spec.resources().keySet().forEach(type -> refuse("resource type", type));
    }

    private static void refuse(String what, String value) {
      throw new Refusal("the threads backend has no " + what + " \"" + value + "\"");
    }

    @Override
    public Submission prepare(RunRecord run) {
      return new Submission("threads-" + UUID.randomUUID(), "threads", List.of());
    }

    @Override
    public void submit(Journal journal, AppSpec given) {
      String id = journal.known().submission().application;
      Supervisor supervisor =
          new Supervisor(
              journal,
              new Session(id, id, "localhost"),
              new Host(root.resolve("work/" + id), given));
      Thread thread = new Thread(() -> supervise(supervisor), id);
      // Started first, because a thread that has not started would be reported as ended.
      thread.start();
      THREADS.put(id, thread);
    }

    private static void supervise(Supervisor supervisor) {
      try {
        supervisor.run();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    @Override
    public Map<String, DispatchReport> live() {
      return THREADS.keySet().stream()
          .filter(id -> THREADS.get(id).isAlive())
          .collect(Collectors.toMap(id -> id, this::report));
    }

    @Override
    public DispatchReport report(String application) {
      Thread thread = THREADS.get(application);
      if (thread == null) {
        return new DispatchReport(DispatchReport.Phase.UNKNOWN, "");
      }
      return new DispatchReport(
          thread.isAlive() ? DispatchReport.Phase.LIVE : DispatchReport.Phase.ENDED, "");
    }

    @Override
    public void kill(String application) {
      Thread thread = THREADS.get(application);
      if (thread != null) {
        thread.interrupt();
      }
    }

    @Override
    public void close() {} // There are no clients, and runs outlive their launcher.
  }

  private record Session(String application, String container, String host)
      implements NodeSession {}

  private record Host(Path work, AppSpec given) implements ProgramHost {
    @Override
    public Path folder(int attempt) throws IOException {
      return Files.createDirectories(work.resolve("" + attempt));
    }

    @Override
    public RunningProgram start(RunRecord run, MessageFolder messages, ProgramOutput output)
        throws IOException {
      var setup =
          ProcessSetup.onThisMachine(run.spec(), given.classLoader())
              .secrets(SecretValues.of(run, given));
      return ChildProcess.start(run, messages, output, setup);
    }

    @Override
    public Map<String, String> settings() {
      return given.settings();
    }
  }
}
