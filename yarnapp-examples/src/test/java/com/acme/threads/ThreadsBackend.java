package com.acme.threads;

import com.google.auto.service.AutoService;
import io.yarnapp.AppSpec;
import io.yarnapp.Launcher;
import io.yarnapp.UploadListener;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.client.Engine;
import io.yarnapp.core.client.Platform;
import io.yarnapp.core.client.Report;
import io.yarnapp.core.files.Sources;
import io.yarnapp.core.program.Exchange;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.record.Shipment;
import io.yarnapp.core.record.Submission;
import io.yarnapp.core.store.DiskStore;
import io.yarnapp.core.supervisor.ChildProcess;
import io.yarnapp.core.supervisor.Host;
import io.yarnapp.core.supervisor.Program;
import io.yarnapp.core.supervisor.ProgramOutput;
import io.yarnapp.core.supervisor.Provisions;
import io.yarnapp.core.supervisor.Supervisor;
import io.yarnapp.spi.Backend;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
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
      return new Engine(new DiskStore(root), new Threads(root), settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record Threads(Path root) implements Platform {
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
    public List<Shipment> stage(AppSpec spec, UploadListener listener) throws IOException {
      return Sources.onThisMachine(spec, true);
    }

    @Override
    public Submission prepare(RunRecord run) {
      return new Submission("threads-" + UUID.randomUUID(), "threads", List.of());
    }

    @Override
    public void submit(Journal journal, AppSpec given) {
      String id = journal.known().submission().application;
      Host host = new Here(id, id, "localhost", root, given);
      Thread thread = new Thread(() -> supervise(journal, host), id);
      // Started first, because a thread that has not started would be reported as ended.
      thread.start();
      THREADS.put(id, thread);
    }

    private static void supervise(Journal journal, Host host) {
      try {
        new Supervisor(journal, host).run();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    @Override
    public Map<String, Report> live() {
      return THREADS.keySet().stream()
          .filter(id -> THREADS.get(id).isAlive())
          .collect(Collectors.toMap(id -> id, this::report));
    }

    @Override
    public Report report(String application) {
      Thread thread = THREADS.get(application);
      if (thread == null) {
        return new Report(Report.Phase.UNKNOWN, "");
      }
      return new Report(thread.isAlive() ? Report.Phase.LIVE : Report.Phase.ENDED, "");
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

  private record Here(String application, String container, String name, Path root, AppSpec given)
      implements Host {
    @Override
    public Path folder(int attempt) throws IOException {
      return Files.createDirectories(root.resolve("work/" + application + "/" + attempt));
    }

    @Override
    public Program start(RunRecord run, Exchange exchange, ProgramOutput output)
        throws IOException {
      List<String> classPath =
          Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
              .map(entry -> new File(entry).getAbsolutePath())
              .toList();
      var provisions = new Provisions(classPath).secrets(SecretValues.of(run, given));
      return ChildProcess.start(run, exchange, output, provisions);
    }

    @Override
    public Map<String, String> settings() {
      return given.settings();
    }
  }
}
