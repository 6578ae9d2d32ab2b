package io.yarnapp.local;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.yarnapp.AppSpec;
import io.yarnapp.YarnAppException;
import io.yarnapp.core.LocalFiles;
import io.yarnapp.core.Log;
import io.yarnapp.core.Threads;
import io.yarnapp.core.program.Exchange;
import io.yarnapp.core.record.Journal;
import io.yarnapp.core.record.Rules;
import io.yarnapp.core.record.RunRecord;
import io.yarnapp.core.record.SecretValues;
import io.yarnapp.core.supervisor.ChildProcess;
import io.yarnapp.core.supervisor.Host;
import io.yarnapp.core.supervisor.Program;
import io.yarnapp.core.supervisor.ProgramOutput;
import io.yarnapp.core.supervisor.Provisions;
import io.yarnapp.core.supervisor.Reaper;
import io.yarnapp.core.supervisor.Supervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** One local application: a supervisor's thread and its folder. */
final class LocalHost implements Host {
  /** The applications of all launchers in this JVM, which may share one record. */
  private static final Set<String> RUNNING = ConcurrentHashMap.newKeySet();

  private final Journal journal;
  private final String application;
  private final Path folder;
  private final ClassLoader loader;
  private final SecretValues secrets;
  private final Reaper.Setup reaper;
  private final CountDownLatch ended = new CountDownLatch(1);

  LocalHost(Journal journal, String application, Path folder, AppSpec given, Reaper.Setup reaper) {
    this.reaper = reaper;
    this.journal = journal;
    this.application = application;
    this.folder = folder;
    this.loader = given.classLoader();
    this.secrets = SecretValues.of(journal.known(), given);
  }

  static boolean isRunning(String application) {
    return RUNNING.contains(application);
  }

  void begin(Runnable atEnd) {
    RUNNING.add(application);
    Runnable supervise =
        () -> {
          try {
            new Supervisor(journal, this).run();
            LocalFiles.deleteTree(folder);
          } catch (IOException | InterruptedException | YarnAppException e) {
            Log.warn("The local supervisor of " + journal.known().id + " failed", e);
          } finally {
            RUNNING.remove(application);
            atEnd.run();
            ended.countDown();
          }
        };
    Threads.spawn("local-supervisor", supervise);
  }

  void cancel() {
    try {
      journal.update(Rules::cancel);
    } catch (IOException e) {
      Log.warn("Cannot cancel the run " + journal.known().id, e);
    }
  }

  void awaitEnd() {
    try {
      ended.await(journal.known().spec.gracePeriod().plusSeconds(15).toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public String application() {
    return application;
  }

  @Override
  public String container() {
    return "container_" + application;
  }

  @Override
  public String name() {
    return "localhost";
  }

  @Override
  public Path folder(int attempt) throws IOException {
    return Files.createDirectories(folder.resolve("attempt-" + attempt));
  }

  @Override
  public Map<String, String> settings() {
    return secrets.settings;
  }

  @Override
  public Program start(RunRecord run, Exchange exchange, ProgramOutput output) throws IOException {
    if (!Forking.isNeeded(run, loader)) {
      return InProcess.start(exchange, output, loader, secrets.secrets);
    }

    return ChildProcess.start(
        run,
        exchange,
        output,
        new Provisions(Forking.classPath(run.spec, loader)).secrets(secrets).reaper(reaper));
  }
}
